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
    private let places: [ManifestOutline.Place]

    init(in folder: FilePath) throws {
        file = try Self.open(Self.fileName, in: folder)
        let outline = try ManifestOutline(of: file)
        let head: Head
        do {
            head = try Head.decoded(fromJSON: outline.head)
        } catch {
            throw try outline.lineOfMistake(in: file).map(JSONSyntax.mistake(onLine:)) ?? error
        }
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
        let place: Range<Int> = places[index].bytes
        guard place.count <= ManifestOutline.pieceBytes else { throw ManifestOutline.excess }
        return try ExportedWhistle.decoded(
            fromJSON: file.read(place.count, at: place.lowerBound), firstLine: places[index].line)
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
        @OmittedWhenFalse var rejected: Bool
        let created: Timestamp

        init(_ stored: WhistleModel.Suggestion) {
            uid = stored.uid
            text = stored.text
            author = stored.author
            created = stored.created
            guest = stored.isGuest
            rejected = stored.isRejected
        }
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
    let remarks: [Suggestion]?
    let originals: [String]?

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
        originals = detail.originals
        `private` = whistle.isPrivate
        version = whistle.version
        audio = Audio(path: path, sha256: sha256.hex, ending: ending, waveform: detail.waveform.hex)
        solution = whistle.solution.map { solution in
            let accepted: String? = detail.suggestions.first { $0.id == solution.suggestionID }?.uid
            return Solution(
                title: solution.title, suggestionUid: accepted, author: solution.author, guest: solution.isGuest)
        }
        suggestions = detail.suggestions.map(Suggestion.init(_:))
        remarks = detail.remarks.map(Suggestion.init(_:))
    }
}

/// Where each whistle stands in a manifest. A decoder holds all that it is given, so it gets one whistle at a time.
///
/// This only counts brackets outside strings; whether the pieces are JSON is for the decoder to say.
struct ManifestOutline {
    struct Place {
        let bytes: Range<Int>
        let line: Int
    }
    /// The most for one whistle with its suggestions, and for all that is not a whistle.
    static let pieceBytes: Int = 8 << 20
    static let excess: WhistleError = WhistleError(
        .tooLarge,
        "it is past the limit of \(fileBytes >> 30) GB, of \(whistleLimit.grouped) whistles, or of \(pieceBytes >> 20) MB for one"
    )

    /// Both are several times what a million whistles need.
    private static let fileBytes: Int = 4 << 30
    private static let whistleLimit: Int = 4_000_000

    private static let opening: [UInt8] = Array(#""whistles":"#.utf8)

    /// The document with an empty list of whistles, and with no white space but its line breaks.
    private(set) var head: [UInt8] = []
    /// Nil if there is no list of them.
    private(set) var whistles: [Place]?

    private var offset: Int = 0
    private var depth: Int = 0
    private var isInString: Bool = false
    private var isEscaped: Bool = false
    private var isInList: Bool = false
    private var start: (offset: Int, line: Int)?
    private var line: Int = 1
    /// The lines that the list stands on. In `head` they are at most two.
    private var listLines: ClosedRange<Int> = 1...1
    /// The last bytes of `head`, without its line breaks.
    private var latest: ArraySlice<UInt8> = []

    init(of file: File) throws {
        guard try file.status().size <= Self.fileBytes else { throw Self.excess }
        try file.forEachBlock { block in
            for byte in block { take(byte) }
            guard head.count <= Self.pieceBytes, whistles?.count ?? 0 <= Self.whistleLimit else { throw Self.excess }
        }
        endWhistle()
    }

    /// The first line with a syntax error. A quote or a bracket too many in a whistle makes nonsense of all that follows.
    func lineOfMistake(in file: File) throws -> Int? {
        let inHead: Int? = JSONSyntax.linesBeforeMistake(in: head).map { $0 + 1 }
        if let inHead, inHead < listLines.lowerBound { return inHead }
        for place in whistles ?? [] {
            let bytes: [UInt8] = try file.read(min(place.bytes.count, Self.pieceBytes), at: place.bytes.lowerBound)
            if let lines = JSONSyntax.linesBeforeMistake(in: bytes) { return place.line + lines }
        }
        return inHead.map { $0 > listLines.lowerBound ? $0 + max(listLines.count - 2, 0) : $0 }
    }

    private mutating func take(_ byte: UInt8) {
        defer {
            offset += 1
            if byte == UInt8(ascii: "\n") { line += 1 }
        }
        if isInString {
            isInString = isEscaped || byte != UInt8(ascii: "\"")
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
            return keep(byte)
        }
        let isBetweenWhistles: Bool = isInList && depth == 2
        switch Unicode.Scalar(byte) {
        case "\n":
            if !isInList || listLines.count == 1 { head.append(byte) }
            if isInList { listLines = listLines.lowerBound...line + 1 }
            return
        case " ", "\t", "\r": return
        case "," where isBetweenWhistles: return endWhistle()
        case "]" where isBetweenWhistles:
            endWhistle()
            isInList = false
            depth -= 1
        case "[" where depth == 1 && latest == Self.opening[...]:
            keep(byte)
            listLines = line...line
            whistles = whistles ?? []
            isInList = true
            depth += 1
            return
        case "[", "{": depth += 1
        case "]", "}": depth -= 1
        case "\"": isInString = true
        default: break
        }
        keep(byte)
    }

    private mutating func keep(_ byte: UInt8) {
        guard !isInList else {
            start = start ?? (offset, line)
            return
        }
        head.append(byte)
        latest = latest.suffix(Self.opening.count - 1) + [byte]
    }

    private mutating func endWhistle() {
        if let start { whistles?.append(Place(bytes: start.offset..<offset, line: start.line)) }
        start = nil
    }
}
