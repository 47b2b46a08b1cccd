/// The name of a song, where a MIDI file holds one.
struct MIDITitle {
    let text: String
    let isCharsetAssumed: Bool

    /// The karaoke title or the name of the first track. Later tracks are named for their instruments.
    init?(of tracks: [MIDITrack], in file: TuneFile) throws(NotationError) {
        let karaokeTitle: ArraySlice<UInt8>? = tracks.lazy.compactMap(\.karaokeTitle).first
        for case let bytes? in [karaokeTitle, tracks.first?.name] {
            guard bytes.count <= TuneTitle.byteLimit else { throw .overLimit(.titleLength) }
            let decoded: DecodedText = DecodedText(bytes, given: file.charset)
            let title: String = try TuneTitle.checked(decoded.utf8.prefix { $0 != 0 })
            guard TuneTitle.couldNameSong(title) else { continue }
            if bytes != karaokeTitle && Self.labelsFirstPart(title, of: tracks, fileName: file.name) { continue }
            text = title
            isCharsetAssumed = decoded.isAssumed && !title.allSatisfy(\.isASCII)
            return
        }
        return nil
    }

    /// No list holds every name of a part, such as "Ollie's guitar". But where the first track plays beside other
    /// named ones, an instrument in its name gives it away, unless the file is called so too.
    private static func labelsFirstPart(_ name: String, of tracks: [MIDITrack], fileName: String) -> Bool {
        let isOneOfSeveral: Bool =
            tracks[0].noteCount > 0 && tracks.dropFirst().contains { $0.noteCount > 0 && $0.name != nil }
        guard isOneOfSeveral, !TuneTitle.isCode(fileName) else { return false }
        let words: Set<String> = Set(name.words)
        return !words.isDisjoint(with: TitleWords.parts) && words.isDisjoint(with: fileName.words)
    }
}
