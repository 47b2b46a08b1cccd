import WhistleMelody
import WhistleSystem

/// Reads the `.txt` of a karaoke song for UltraStar: `#KEY:value` lines, and then a line for each syllable.
struct UltraStarReader: TuneReader {
    private var findings: [Finding]

    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? {
        var scanner: TextScanner = TextScanner(opening)
        return UltraStarHeader(from: &scanner)["ENCODING"].flatMap(Charset.init(declaredIn:))
    }

    init?(_ file: TuneFile) throws(NotationError) {
        var scanner: TextScanner = TextScanner(file.text.utf8)
        let header: UltraStarHeader = UltraStarHeader(from: &scanner)
        guard header.isOfSong else { return nil }
        guard let beat = header["BPM"].flatMap(header.secondsPerBeat) else { throw .missingBPM }

        var song: UltraStarSong = UltraStarSong(header: header)
        while !scanner.isAtEnd && !song.hasEnded { try song.read(scanner.takeLine().trimmed) }
        let title: String = try header.title() ?? file.name
        guard let score = try Score(title: title, candidates: song.lines(secondsPerBeat: beat)) else {
            throw .onlySpoken
        }
        findings = [.tune(score)] + song.unread.warning
    }

    mutating func next() -> [Finding] {
        defer { findings = [] }
        return findings
    }
}
