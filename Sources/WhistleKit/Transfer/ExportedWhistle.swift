import WhistleCore
import WhistleModel
import WhistleSystem

/// One whistle in an export. It has uids where the store has ids.
struct ExportedWhistle: Sendable, Codable {
    struct Audio: Sendable, Codable {
        let path: FilePath
        let sha256: String
        let ending: FileEnding
        let waveform: String?
    }

    struct Solution: Sendable, Codable {
        let title: String
        let suggestionUid: String?
        let author: String
        @OmittedWhenFalse var guest: Bool
    }

    struct Suggestion: Sendable, Codable {
        let uid: String
        let text: String
        let author: String
        @OmittedWhenFalse var guest: Bool
        let created: Timestamp
    }

    let uid: String
    let genre: String
    let comments: String?
    let author: String
    let created: Timestamp
    let recorded: Timestamp?
    let duration: Double
    let sampleRate: Int
    let channels: Int
    let source: String?
    let folder: String?
    let `private`: Bool
    let version: Int
    let audio: Audio
    let solution: Solution?
    let suggestions: [Suggestion]?

    init(_ detail: WhistleDetail, path: FilePath, ending: FileEnding, sha256: [UInt8]) {
        let whistle: Whistle = detail.whistle
        uid = whistle.uid
        genre = whistle.genre
        comments = whistle.comments
        author = whistle.author
        created = whistle.created
        recorded = whistle.recorded
        duration = whistle.duration
        sampleRate = whistle.sampleRate
        channels = whistle.channels
        source = whistle.source
        folder = detail.folder
        `private` = whistle.isPrivate
        version = whistle.version
        audio = Audio(path: path, sha256: sha256.hex, ending: ending, waveform: detail.waveform.hex)
        solution = whistle.solution.map { solution in
            let accepted: String? = detail.suggestions.first { $0.id == solution.suggestionID }?.uid
            return Solution(
                title: solution.title, suggestionUid: accepted, author: solution.author, guest: solution.isGuest)
        }
        suggestions = detail.suggestions.map {
            Suggestion(uid: $0.uid, text: $0.text, author: $0.author, guest: $0.isGuest, created: $0.created)
        }
    }
}
