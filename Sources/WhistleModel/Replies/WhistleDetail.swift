import WhistleCore

/// A whistle with what belongs to it, but for its sound.
package struct WhistleDetail: Sendable, Codable {
    package let whistle: Whistle
    /// Oldest first.
    package let suggestions: [Suggestion]
    /// Peak levels from start to end, 0 to 255.
    package let waveform: [UInt8]
    /// That of its original.
    package let ending: FileEnding
    /// The folders that its file was imported from.
    package let folder: String?

    private enum CodingKeys: CodingKey { case suggestions, waveform, ending, folder }

    package init(whistle: Whistle, suggestions: [Suggestion], waveform: [UInt8], ending: FileEnding, folder: String?) {
        self.whistle = whistle
        self.suggestions = suggestions
        self.waveform = waveform
        self.ending = ending
        self.folder = folder
    }

    package init(from decoder: any Decoder) throws {
        let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
        whistle = try Whistle(from: decoder)
        suggestions = try fields.decode([Suggestion].self, forKey: .suggestions)
        waveform = try fields.decode([UInt8].self, forKey: .waveform)
        ending = try fields.decode(FileEnding.self, forKey: .ending)
        folder = try fields.decodeIfPresent(String.self, forKey: .folder)
    }

    package func encode(to encoder: any Encoder) throws {
        try whistle.adding(["suggestions": suggestions, "waveform": waveform, "ending": ending, "folder": folder])
            .encode(to: encoder)
    }
}
