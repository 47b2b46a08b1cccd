import WhistleAudio
import WhistleModel
import WhistleSystem

/// The tracks of an album, and where in which file each begins.
struct CueSheet: Sendable {
    struct Track: Sendable {
        /// The name of its file, without folders.
        var file: FilePath = ""
        /// In seconds.
        let start: Double
        var tags: Tags.Group = [:]
    }

    /// The lines whose value is text. libcue takes one word of it unless it is in quotes, and ends it at a quote.
    private static let textCommands: [String] = ["TITLE", "PERFORMER", "REM GENRE", "REM DATE", "FILE"]
    /// What stands in for the characters that libcue would act on.
    private static let disguises: [UInt8: UInt8] = [UInt8(ascii: "\""): 1, UInt8(ascii: "\\"): 2]
    /// libcue overruns its buffer on a value of 1,024 bytes.
    private static let longestValue: Int = 1_000
    private static let mostTracks: Int = 99

    /// The sheet's own file, or the one that it is embedded in.
    let path: FilePath
    private(set) var tracks: [Track] = []
    /// Why it is of no use. It has no tracks then.
    private(set) var fault: String?
    /// What `TagDecoder` had doubts about.
    private(set) var doubtful: String?

    static func read(_ path: FilePath, in charset: Charset?, audio: AudioTools) throws -> CueSheet {
        var decoder = TagDecoder(given: charset)
        guard let text = try decoder.text(ofFile: path) else {
            return CueSheet(path: path, fault: "it is past the limit of 1 MB")
        }
        var sheet: CueSheet = try parse(text, at: path, audio: audio)
        sheet.doubtful = decoder.doubtful
        return sheet
    }

    static func parse(_ text: String, at path: FilePath, audio: AudioTools) throws -> CueSheet {
        let lines: [String] = text.split(whereSeparator: \.isNewline).compactMap(tidied)
        let count: Int = lines.count { $0.hasPrefix("TRACK") && $0.hasSuffix("AUDIO") }
        guard (1...mostTracks).contains(count) else {
            return CueSheet(path: path, fault: "it has \(count) tracks of sound, not 1 to \(mostTracks)")
        }
        // An embedded sheet need not name a file.
        let opening: [String] = lines.contains { $0.hasPrefix("FILE") } ? [] : ["FILE \"-\" WAVE"]
        let groups: [Tags.Group] = try audio.readCueSheet((opening + lines).map { $0 + "\n" }.joined()).map {
            $0.mapValues { $0.map { Tags.Value(bytes: $0.bytes.map(undisguised)) } }
        }
        var album: Tags.Group = groups.first ?? [:]
        album["ALBUM"] = album.removeValue(forKey: "TITLE")
        let tracks: [Track] = groups.dropFirst().map { group in
            func text(_ name: String) -> String { String(decoding: group[name]?.first?.bytes ?? [], as: UTF8.self) }
            return Track(
                file: FilePath(text("FILE").replacing("\\", with: "/")).name, start: Double(text("START")) ?? 0,
                tags: album.merging(group) { $1 })
        }
        let isInOrder: Bool = zip(tracks, tracks.dropFirst()).allSatisfy { $0.file != $1.file || $0.start < $1.start }
        guard tracks.count == count, isInOrder else {
            return CueSheet(path: path, fault: "the INDEX of a track is missing or out of order")
        }
        return CueSheet(path: path, tracks: tracks)
    }

    /// The files that the sheet at `path` is about.
    static func music(of path: FilePath, in charset: Charset?, audio: AudioTools) throws -> [FilePath] {
        guard Tags.hasReader else { throw WhistleError(.missingTool, SongReport.needsTagReader) }
        let neighbours: [FilePath] = try FileSystem.contents(of: path.parent).filter {
            !$0.name.description.hasPrefix("._")
        }
        let sheet: CueSheet = try read(path, in: charset, audio: audio)
        if let fault = sheet.fault { throw WhistleError(.badFile, fault) }
        return neighbours.filter { Music.isNamedLikeMusic($0) && !sheet.tracks(in: $0, among: neighbours).isEmpty }
    }

    /// Whether the sheet at `path` is named after `file`, as `Album.cue` and `Album.flac.cue` are after `Album.flac`.
    static func isNamed(_ path: FilePath, after file: FilePath) -> Bool {
        [file.stem.caseFolded, file.name.description.caseFolded].contains(path.stem.caseFolded)
    }

    /// The tracks in one of the files beside the sheet. That may have been converted or renamed since it was written.
    func tracks(in file: FilePath, among neighbours: [FilePath]) -> [Track] {
        let exact: [Track] = tracks.filter { $0.file.description.caseFolded == file.name.description.caseFolded }
        guard exact.isEmpty else { return exact }
        guard Music.isNamedLikeMusic(file) else { return [] }
        let converted: [Track] = tracks.filter { $0.file.stem.caseFolded == file.stem.caseFolded }
        guard converted.isEmpty, let named = tracks.first?.file else { return converted }
        let hasLostItsFile: Bool = tracks.allSatisfy { $0.file == named } && !neighbours.contains(path.parent / named)
        var isOnlyPair: Bool {
            neighbours.count(where: Music.isNamedLikeMusic) == 1 && neighbours.count { $0.ends(in: ".cue") } == 1
        }
        return hasLostItsFile && (Self.isNamed(path, after: file) || isOnlyPair) ? tracks : []
    }

    /// A line as libcue wants it; nil if it is of no use here.
    private static func tidied(_ line: Substring) -> String? {
        let words: [Substring] = line.split(whereSeparator: \.isWhitespace)
        let keywords: Int = words.first?.uppercased() == "REM" ? 2 : 1
        let command: String = words.prefix(keywords).joined(separator: " ").uppercased()
        if command == "TRACK" || command == "INDEX" { return words.joined(separator: " ").uppercased() }
        guard textCommands.contains(command), let first = words.dropFirst(keywords).first else { return nil }
        // A file's type follows its name. libcue knows few, and no type matters.
        let endsInType: Bool = command == "FILE" && words.count > 2 && line.last { !$0.isWhitespace } != "\""
        var value: Substring = line[first.startIndex..<words[words.count - (endsInType ? 2 : 1)].endIndex]
        if value.first == "\"" { value = value.dropFirst().dropLast(value.count > 1 && value.last == "\"" ? 1 : 0) }
        let bytes: [UInt8] = value.utf8.prefix(longestValue).filter { $0 != 0 }.map { disguises[$0] ?? $0 }
        return "\(command) \"\(String(decoding: bytes, as: UTF8.self))\"" + (command == "FILE" ? " WAVE" : "")
    }

    private static func undisguised(_ byte: UInt8) -> UInt8 { disguises.first { $0.value == byte }?.key ?? byte }
}
