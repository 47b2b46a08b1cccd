import WhistleModel

/// Reads a Standard MIDI File as one tune, or in format 2 as a tune for each track.
struct MIDIReader: TuneReader {
    private let file: TuneFile
    private let midi: MIDIFile
    private var findings: [Finding] = []
    private var unreadTracks: Range<Int> = 0..<0

    init?(_ file: TuneFile) throws(NotationError) {
        guard let midi = try MIDIFile(file.bytes) else { return nil }
        self.file = file
        self.midi = midi
        if midi.hasIndependentTracks {
            unreadTracks = midi.chunks.indices
            findings = next()
            guard !findings.isEmpty else { throw .noMelody }
        } else {
            findings = try read(midi.chunks)
        }
        if midi.lacksTracks, !findings.contains(where: \.isLossOfTracks) {
            findings.append(.warning(.lostTracks(.truncatedMIDI)))
        }
    }

    mutating func next() -> [Finding] {
        defer { findings = [] }
        while findings.isEmpty, let index = unreadTracks.popFirst() {
            do {
                findings = try read([midi.chunks[index]])
            } catch {
                if error != .noMelody { findings = [.problem(TuneProblem(error, number: index + 1, title: nil))] }
            }
        }
        return findings
    }

    /// A damaged track gives the notes before its fault, but only beside a whole one: alone, it is refused.
    private func read(_ chunks: [MIDIFile.Chunk]) throws(NotationError) -> [Finding] {
        let piece = try MIDIPiece(chunks, division: midi.division)
        let fault: NotationError? = piece.tracks.lazy.compactMap(\.fault).first
        if let fault, !piece.tracks.contains(where: { $0.isWhole && !$0.parts.isEmpty }) { throw fault }

        let title: String? = try title(of: piece.tracks)
        let words: [Lyrics.Line] = piece.words(in: file.charset)
        guard let score = try Score(title: title ?? file.name, candidates: piece.lines(), words: words) else {
            throw fault ?? (midi.lacksTracks ? .truncatedMIDI : .noMelody)
        }
        return (fault.map { [.warning(.lostTracks($0))] } ?? []) + [.tune(score)]
    }

    /// The karaoke title or the name of the first track. Later tracks are named for their instruments.
    private func title(of tracks: [MIDITrack]) throws(NotationError) -> String? {
        let karaokeTitle: ArraySlice<UInt8>? = tracks.lazy.compactMap(\.karaokeTitle).first
        for case let bytes? in [karaokeTitle, tracks.first?.name] {
            guard bytes.count <= TuneTitle.byteLimit else { throw .overLimit(.titleLength) }
            let decoded = DecodedText(bytes, given: file.charset)
            let title: String = try TuneTitle.checked(decoded.utf8.prefix { $0 != 0 })
            guard TuneTitle.couldNameSong(title) else { continue }
            if bytes != karaokeTitle && Self.labelsFirstPart(title, of: tracks, fileName: file.name) { continue }
            return title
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

extension Finding {
    fileprivate var isLossOfTracks: Bool {
        if case .warning(.lostTracks) = self { true } else { false }
    }
}
