import Synchronization
import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

/// A folder of music, with what lies beside the songs and has a say in their names.
final class MusicFolder: Sendable {
    let entries: [FilePath]
    /// The outermost added folder that is or holds this one.
    let top: FilePath?
    let cueSheets: [FilePath]
    /// By their names without `.lrc`, folded.
    private let lyricsFiles: [String: FilePath]
    private let rules: MusicRules
    private let encoding: FilePath?
    private let context: Int
    private let readSheets: Mutex<[CueSheet]?> = Mutex(nil)

    init(_ path: FilePath, entries: [FilePath], rules: MusicRules) {
        self.entries = entries
        self.rules = rules
        top = rules.topFolder(of: path)
        encoding = path.lineage.lazy.compactMap(rules.encoding).first
        cueSheets = entries.filter { $0.ends(in: ".cue") }
        lyricsFiles = Dictionary(entries.filter { $0.ends(in: ".lrc") }.map { ($0.stem.caseFolded, $0) }) { $1 }
        context = cueSheets.reduce(top?.bytes.count ?? 0) { $0 &+ Self.digest(ofFile: $1) }
    }

    /// The charset that the owner gave for the old tags of a file.
    func charset(of file: FilePath) -> Charset? { encoding(of: file).flatMap { Charset(named: $0.description) } }

    func lyricsFile(of file: FilePath) -> FilePath? {
        lyricsFiles.isEmpty ? nil : lyricsFiles[file.stem.caseFolded] ?? lyricsFiles[file.name.description.caseFolded]
    }

    func stamp(of found: FolderWalk.Found) -> FileStamp {
        let lyrics: Int = lyricsFile(of: found.path).map(Self.digest(ofFile:)) ?? 0
        let charset: Int = encoding(of: found.path).map { Self.digest($0.bytes) } ?? 0
        return FileStamp(found.status, context: context &+ lyrics &+ charset)
    }

    /// The cue sheets, which are read once for all the files, unless a read fails.
    func sheets(in charset: Charset?, audio: AudioTools) throws -> [CueSheet] {
        guard Tags.hasReader else { return [] }
        return try readSheets.withLock { known in
            let sheets: [CueSheet] = try known ?? cueSheets.map { try CueSheet.read($0, in: charset, audio: audio) }
            known = sheets
            return sheets
        }
    }

    private func encoding(of file: FilePath) -> FilePath? { rules.encoding(at: file) ?? encoding }

    private static func digest(ofFile path: FilePath) -> Int {
        let status: FileStatus? = try? FileSystem.status(of: path)
        return digest(path.name.bytes) &+ (status?.size ?? 0)
            &+ Int(truncatingIfNeeded: status?.changed.bitPattern ?? 0)
    }

    /// Unlike a `hashValue`, it is the same in every run.
    private static func digest(_ bytes: [UInt8]) -> Int { bytes.reduce(1) { $0 &* 1_000_003 &+ Int($1) } }
}

/// Turns the bytes of a song's tags, and of the files beside it, into text.
struct TagDecoder: Sendable {
    /// Cue sheets and lyrics take a few kilobytes.
    static let longestFile: Int = 1 << 20

    /// The charset that the owner gave.
    let given: Charset?
    /// The first text that was taken for Windows-1252 for want of one, or is not valid in the one that was given.
    var doubtful: String?

    mutating func text(_ value: Tags.Value) -> String {
        if value.claimsLatin1, !value.bytes.allSatisfy({ $0 < 0x80 }) { return inOldCharset(value.bytes) }
        return String(validating: value.bytes, as: UTF8.self) ?? inOldCharset(value.bytes)
    }

    /// A text file, which is UTF-16 only after a byte-order mark; nil if it has more than `limit` bytes.
    mutating func text(ofFile path: FilePath, limit: Int = longestFile) throws -> String? {
        // Opening a pipe would wait for ever.
        guard try FileSystem.status(of: path).kind == .file else { return "" }
        guard let bytes = try File(reading: path).readToEnd(limit: limit) else { return nil }
        let isWide: Bool = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        return text(Tags.Value(bytes: isWide ? Array(Charset.utf16.decode(bytes[...]).utf8) : bytes)).trimmed
    }

    private mutating func inOldCharset(_ bytes: [UInt8]) -> String {
        let decoded: (utf8: ArraySlice<UInt8>, isValid: Bool) = (given ?? .windows1252).decode(bytes[...])
        let text = String(decoding: decoded.utf8, as: UTF8.self)
        if doubtful == nil, given == nil || !decoded.isValid {
            doubtful = text.split(whereSeparator: \.isNewline).first { !$0.allSatisfy(\.isASCII) }.map(String.init)
        }
        return text
    }
}
