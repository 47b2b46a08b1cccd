import WhistleAudio
import WhistleCore
import WhistleSystem

/// What a whistle's sound can be written as.
package enum ExportFormat: Equatable, Sendable, TextCodable {
    case converted(AudioFormat)
    /// The stored bytes.
    case original

    /// The header in which a server says how many seconds it has written.
    package static let durationHeader: String = "Whistle-Duration"

    package static let all: [ExportFormat] = AudioFormat.allCases.map(ExportFormat.converted) + [.original]

    package init(_ typed: String) throws(WhistleError) {
        guard let format = Self.all.first(where: { $0.description == typed.lowercased() }) else {
            throw .usage("there is no format \(typed.quoted)", remedy: typed.hint(among: Self.all.map(\.description)))
        }
        self = format
    }

    /// The format that the ending of `target` names: WAV if it has none, and the original if it is the original's.
    package init(suiting target: FilePath, original: FileEnding) throws(WhistleError) {
        if let format = AudioFormat(suiting: target) {
            self = .converted(format)
        } else if target.ending == original.description {
            self = .original
        } else {
            throw WhistleError(.usage, "cannot tell the format from the name \(target.name)", remedy: .chooseAFormat)
        }
    }

    package var description: String {
        if case .converted(let format) = self { format.rawValue } else { "original" }
    }

    package var mediaType: String {
        if case .converted(let format) = self { format.mediaType } else { "application/octet-stream" }
    }
}

extension AudioFormat {
    /// The format that the ending of `target` names; WAV if it has no ending.
    package init?(suiting target: FilePath) {
        self.init(rawValue: target.ending == "oga" ? "ogg" : target.ending ?? "wav")
    }
}

/// The ending that suits a recording's bytes. It becomes part of file names, so whether it comes from a store, a server
/// or an export, it is a few letters and digits alone.
package struct FileEnding: Equatable, Sendable, TextCodable {
    package let description: String

    package init(_ typed: String) throws(WhistleError) {
        guard (1...8).contains(typed.count), typed.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) }) else {
            throw .usage("\(typed.quoted) is not a file ending")
        }
        description = typed
    }

    /// A damaged one counts as `bin`, so that the bytes can still be had.
    package init(stored ending: String?) { description = ending.flatMap { try? Self($0) }?.description ?? "bin" }
}
