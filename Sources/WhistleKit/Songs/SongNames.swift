import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

extension SongNames {
    /// Two of these, and the dash between them, make a suggestion that is within its limit.
    private static let longest: Int = Limits.titleLength / 2 - 2

    /// What the tags say. Without a title among them, the file's name fills in for what is missing.
    init(_ tags: Tags, of path: FilePath) {
        let title: String? = tags.title.flatMap(Self.checked)
        let named = SongNames(fileName: path)
        self.init(
            title: title ?? named.title,
            artist: tags.artist.flatMap(Self.checked) ?? (title == nil ? named.artist : nil),
            album: tags.album.flatMap(Self.checked) ?? (title == nil ? named.album : nil))
    }

    /// Reads `Title`, `Artist - Title` or `Artist - Album - Title`, with or without a track's number.
    init(fileName path: FilePath) {
        let parts: [String] = path.stem.replacing(" – ", with: " - ").replacing("_-_", with: " - ")
            .split(separator: " - ").compactMap { Self.checked(Self.withoutTrackNumber($0)) }
        let names: [String] = parts.dropLast().filter { !($0.isDigits && $0.count <= 2) }
        self.init(
            title: parts.last ?? "Untitled", artist: names.first, album: names.dropFirst().first)
    }

    /// These names for the file under its new name: those that came from the old one follow it.
    func afterMove(from old: FilePath, to new: FilePath) -> SongNames {
        let before = SongNames(fileName: old)
        let after = SongNames(fileName: new)
        return self == before ? after : self
    }

    /// Drops the `07 `, `7. ` or `1-07 ` before a title, but not the number in `99 Red Balloons`.
    private static func withoutTrackNumber(_ part: Substring) -> String {
        let hasDisc: Bool = part.prefix(5).map { $0.isNumber ? "0" : $0 }.elementsEqual("0-00 ")
        if hasDisc { return String(part.dropFirst(5)) }
        let number: Substring = part.prefix(while: \.isNumber)
        let rest: Substring = part.dropFirst(number.count)
        let isTrack: Bool = rest.hasPrefix(". ") || number.hasPrefix("0") && rest.hasPrefix(" ")
        return String(isTrack && (1...2).contains(number.count) ? rest.dropFirst() : part)
    }

    private static func checked(_ text: String) -> String? {
        let name = String(scalars: text.unicodeScalars.prefix(longest)).trimmed
        return name.isEmpty ? nil : name
    }
}
