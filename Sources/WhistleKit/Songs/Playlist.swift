import WhistleAudio
import WhistleModel
import WhistleSystem

/// A file that lists music.
enum Playlist {
    /// A hundred thousand songs take less.
    private static let longest: Int = 32 << 20
    private static let entities: KeyValuePairs<String, String> = [
        "&lt;": "<", "&gt;": ">", "&quot;": "\"", "&apos;": "'", "&#39;": "'", "&amp;": "&",
    ]

    /// What the playlist or cue sheet at `path` lists, in order; nil if it is not named like one.
    static func entries(of path: FilePath, charset: Charset?, audio: AudioTools) throws -> [FilePath]? {
        let endings: [String] = [".m3u", ".m3u8", ".pls", ".xspf", ".wpl", ".cue"]
        guard endings.contains(where: path.ends), !FileSystem.isFolder(path) else { return nil }
        if path.ends(in: ".cue") { return try CueSheet.music(of: path, in: charset, audio: audio) }
        var decoder = TagDecoder(given: charset)
        guard let text = try decoder.text(ofFile: path, limit: longest) else {
            throw WhistleError(.tooLarge, "it is past the limit of \(longest >> 20) MB for a playlist")
        }
        let lines: [String] = text.split(whereSeparator: \.isNewline).map { String($0).trimmed }
        let entries: [String] =
            switch path.ending {
            case "pls":
                lines.filter { $0.lowercased().hasPrefix("file") }.map { String($0.drop { $0 != "=" }.dropFirst()) }
            case "xspf": xmlTexts(in: text, after: "<location>", before: "<")
            case "wpl": xmlTexts(in: text, after: "<media src=\"", before: "\"")
            default: lines.filter { !$0.hasPrefix("#") }
            }
        return entries.map(\.trimmed).filter { !$0.isEmpty }.map {
            file($0, from: path.parent, isEscaped: path.ends(in: ".xspf"))
        }
    }

    /// Whether an entry is an address on the network.
    static func isStream(_ entry: FilePath) -> Bool { !entry.isAbsolute }

    private static func file(_ entry: String, from folder: FilePath, isEscaped: Bool) -> FilePath {
        let scheme: String? = ["file://localhost", "file://"].first(where: entry.lowercased().hasPrefix)
        if scheme == nil, entry.contains("://") { return FilePath(entry) }
        // Windows writes backslashes.
        let text: String = entry.dropFirst(scheme?.count ?? 0).replacing("\\", with: "/").description
        let path: FilePath = isEscaped || scheme != nil ? unescaped(text) : FilePath(text)
        return path.isAbsolute ? path : folder / path
    }

    private static func xmlTexts(in text: String, after opening: String, before end: Character) -> [String] {
        text.split(separator: opening, omittingEmptySubsequences: false).dropFirst().map { piece in
            entities.reduce(String(piece.prefix { $0 != end })) { $0.replacing($1.key, with: $1.value) }
        }
    }

    private static func unescaped(_ url: String) -> FilePath {
        var bytes: [UInt8] = []
        var rest: ArraySlice<UInt8> = Array(url.utf8)[...]
        while let byte = rest.popFirst() {
            let isEscape: Bool = byte == UInt8(ascii: "%")
            let escaped: UInt8? = isEscape ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
            bytes.append(escaped ?? byte)
            if escaped != nil { rest = rest.dropFirst(2) }
        }
        return FilePath(bytes: bytes)
    }
}
