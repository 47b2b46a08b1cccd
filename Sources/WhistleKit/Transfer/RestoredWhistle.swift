import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

/// An exported whistle with every value checked as if a person had typed it: anyone can edit an export.
struct RestoredWhistle: Sendable {
    struct Solution: Sendable {
        let title: SongTitle
        let suggestionUID: String?
        let author: PersonName
    }

    /// No whistle is edited this often. A higher version counts as this one, so that it can still rise.
    private static let highestVersion: Int = 1_000_000_000

    let uid: String
    let genre: GenreName
    let comments: Comments
    let author: PersonName
    let created: Timestamp
    let isPrivate: Bool
    let version: Int
    let facts: SoundFacts
    let sha256: [UInt8]
    let ending: String
    let waveform: [UInt8]
    let solution: Solution?
    /// With the remarks, oldest first.
    let suggestions: [NewSuggestion]
    let originals: [String]
    private let folder: FilePath
    private let pathInFolder: FilePath

    init(_ exported: ExportedWhistle, in folder: FilePath) throws {
        self.folder = folder
        uid = try UID(exported.uid).description
        originals = exported.originals ?? []
        genre = try GenreName(exported.genre)
        comments = try Comments(exported.comments ?? "")
        author = try PersonName(exported.author)
        created = exported.created
        isPrivate = exported.private
        version = min(try Self.checked("version", exported.version, in: 1...Int.max), Self.highestVersion)
        facts = SoundFacts(
            duration: try Self.checked(
                "duration", exported.duration, in: .leastNormalMagnitude...Limits.recordingSeconds),
            sampleRate: try Self.checked("sampleRate", exported.sampleRate, in: 1...Int(Int32.max)),
            channels: try Self.checked("channels", exported.channels, in: 1...Int(Int16.max)),
            recorded: exported.recorded, source: exported.source.map(AudioInput.shortened),
            folder: exported.folder.map(AudioInput.shortened))
        pathInFolder = exported.audio.path
        sha256 = [UInt8](hex: exported.audio.sha256) ?? []
        ending = exported.audio.ending.description
        waveform = Array(([UInt8](hex: exported.audio.waveform ?? "") ?? []).prefix(Limits.titleLength))
        solution = try exported.solution.map {
            Solution(
                title: try SongTitle($0.title, noun: "title"), suggestionUID: $0.suggestionUid,
                author: try PersonName($0.author, isGuest: $0.guest))
        }
        let guesses: [NewSuggestion] = try (exported.suggestions ?? []).map { try Self.checked($0, isRemark: false) }
        let remarks: [NewSuggestion] = try (exported.remarks ?? []).map { try Self.checked($0, isRemark: true) }
        suggestions = (guesses + remarks).sorted { $0.created < $1.created }
    }

    var path: FilePath { folder / pathInFolder }

    /// Its file, if that has the right hash and begins as audio.
    func input(using audio: AudioTools) throws -> AudioInput {
        var input = try AudioInput(
            file: Manifest.open(pathInFolder, in: folder), name: path.description, source: facts.source,
            date: facts.recorded)
        input.folder = facts.folder
        guard input.size > 0, try input.hash(using: audio) == sha256 else {
            throw WhistleError(.badFile, "it is damaged: its bytes do not match the hash in the export")
        }
        try input.requireAudio(using: audio)
        return input
    }

    /// Its solution, if `whistle` lacks one. One that is ahead of the export may have been reopened on purpose.
    func solution(missingFrom whistle: Whistle) -> Solution? {
        whistle.solution == nil && whistle.version <= version ? solution : nil
    }

    private static func checked(_ exported: ExportedWhistle.Suggestion, isRemark: Bool) throws -> NewSuggestion {
        var new = try NewSuggestion(
            SongTitle(exported.text), author: PersonName(exported.author, isGuest: exported.guest),
            uid: UID(exported.uid).description, created: exported.created)
        new.isRemark = isRemark
        new.isRejected = exported.rejected && !isRemark
        return new
    }

    private static func checked<Value>(_ key: String, _ value: Value, in range: ClosedRange<Value>) throws -> Value {
        guard range.contains(value) else { throw WhistleError.usage("\"\(key)\" is out of range") }
        return value
    }
}
