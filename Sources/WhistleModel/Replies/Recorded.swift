import WhistleCore

/// A whistle that has just been stored.
public struct Recorded: Equatable, Sendable {
    /// The new whistle.
    public let whistle: Whistle
    /// What is wrong with its file, such as that some audio may be missing. All of the file's bytes are kept.
    public let warnings: [String]

    package init(whistle: Whistle, warnings: [String]) {
        self.whistle = whistle
        self.warnings = warnings
    }
}

extension Recorded: Codable {
    private enum CodingKeys: CodingKey { case warnings }

    /// Reads a whistle's shape with one more key, `warnings`.
    public init(from decoder: any Decoder) throws {
        whistle = try Whistle(from: decoder)
        warnings = try decoder.container(keyedBy: CodingKeys.self).decode([String].self, forKey: .warnings)
    }

    /// Writes the whistle's shape with one more key, `warnings`.
    public func encode(to encoder: any Encoder) throws {
        try whistle.adding(["warnings": warnings]).encode(to: encoder)
    }
}
