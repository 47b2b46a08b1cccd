import WhistleModel
import WhistleSystem

/// The JSON file of an export, as docs/store.md lays it out. Its whistles stay in the file until each is asked for.
struct Manifest: Sendable {
    /// All of it but the whistles.
    struct Head: Codable {
        var formatVersion: Int = Manifest.formatVersion
        var genres: [GenreName]?
        var unfinished: Bool?
    }

    static let fileName: FilePath = "whistle-export.json"
    static let formatVersion: Int = 1

    let genres: [GenreName]

    private let file: File
    private let places: [Range<Int>]

    init(in folder: FilePath) throws {
        file = try Self.open(Self.fileName, in: folder)
        let outline = try ManifestOutline(of: file)
        let head = try Head.decoded(fromJSON: outline.head)
        guard (1...Self.formatVersion).contains(head.formatVersion) else {
            throw WhistleError(
                .badFile,
                "the export is from a newer release (format \(head.formatVersion); this one reads \(Self.formatVersion))"
            )
        }
        guard head.unfinished != true else {
            throw WhistleError(.badFile, "the export was never finished; make it again")
        }
        guard let whistles = outline.whistles else { throw WhistleError.usage("\"whistles\" is missing") }
        genres = head.genres ?? []
        places = whistles
    }

    var whistleCount: Int { places.count }

    /// Each is read on its own, so that a damaged one does not cost the others.
    func whistle(at index: Int) throws -> ExportedWhistle {
        let place: Range<Int> = places[index]
        guard place.count <= ManifestOutline.pieceBytes else { throw ManifestOutline.excess }
        return try ExportedWhistle.decoded(fromJSON: file.read(place.count, at: place.lowerBound))
    }

    /// Opens a regular file of the export, and refuses a path that leads out of its folder, through links too.
    static func open(_ path: FilePath, in folder: FilePath) throws -> File {
        let outside = WhistleError(.badFile, "its path leads outside the export's folder")
        let parts: [ArraySlice<UInt8>] = path.bytes.split(separator: UInt8(ascii: "/"))
        let climbs: Bool = parts.contains { $0.elementsEqual("..".utf8) }
        guard !path.isAbsolute, !climbs, !path.bytes.contains(0) else { throw outside }
        let status: FileStatus = try FileSystem.status(of: folder / path)
        guard let root = folder.resolved, let real = (folder / path).resolved, real.isInside(root) else {
            throw outside
        }
        guard status.kind == .file else { throw WhistleError(.badFile, "it is not a file") }
        return try File(reading: real)
    }
}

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
