import WhistleAudio
import WhistleSystem

/// What a whistle's sound can be written as.
package enum ExportFormat: Equatable, Sendable, TextCodable {
    case converted(AudioFormat)
    /// The notes that are heard in it.
    case midi
    /// The stored bytes.
    case original

    /// The header in which a server says how many seconds it has written.
    package static let durationHeader: String = "Whistle-Duration"

    package static let all: [ExportFormat] = AudioFormat.allCases.map(ExportFormat.converted) + [.midi, .original]

    package init(_ typed: String) throws(WhistleError) {
        guard let format = Self.all.first(where: { $0.description == typed.lowercased() }) else {
            throw .usage("there is no format \(typed.quoted)", remedy: typed.hint(among: Self.all.map(\.description)))
        }
        self = format
    }

    /// The format that the ending of `target` names; WAV if it has no ending.
    package init?(suiting target: FilePath) {
        switch target.ending ?? "wav" {
        case "mid", "midi": self = .midi
        case "oga": self = .converted(.ogg)
        case let ending:
            guard let format = AudioFormat(rawValue: ending) else { return nil }
            self = .converted(format)
        }
    }

    /// The same, and else the original if `target` has the original's ending.
    package init(suiting target: FilePath, original: FileEnding) throws(WhistleError) {
        guard let format = Self(suiting: target) ?? (target.ending == original.description ? .original : nil) else {
            throw WhistleError(.usage, "cannot tell the format from the name \(target.name)", remedy: .chooseAFormat)
        }
        self = format
    }

    package var description: String {
        switch self {
        case .converted(let format): format.rawValue
        case .midi: "midi"
        case .original: "original"
        }
    }

    /// The usual ending of a file in this format. The original has its own.
    package var ending: String? {
        switch self {
        case .converted(let format): format.rawValue
        case .midi: "mid"
        case .original: nil
        }
    }

    package var mediaType: String {
        switch self {
        case .converted(let format): format.mediaType
        case .midi: "audio/midi"
        case .original: "application/octet-stream"
        }
    }
}
