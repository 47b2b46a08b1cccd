import WhistleMelody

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
        let piece: MIDIPiece = try MIDIPiece(chunks, division: midi.division)
        let fault: NotationError? = piece.tracks.lazy.compactMap(\.fault).first
        if let fault, !piece.tracks.contains(where: { $0.isWhole && !$0.parts.isEmpty }) { throw fault }

        let title: MIDITitle? = try MIDITitle(of: piece.tracks, in: file)
        guard let score = try Score(title: title?.text ?? file.name, candidates: piece.lines()) else {
            throw fault ?? (midi.lacksTracks ? .truncatedMIDI : .noMelody)
        }
        let warnings: [TuneWarning?] = [
            title?.isCharsetAssumed == true ? .assumedCharset : nil, fault.map(TuneWarning.lostTracks),
        ]
        return warnings.compactMap { $0.map(Finding.warning) } + [.tune(score)]
    }
}

extension Finding {
    fileprivate var isLossOfTracks: Bool {
        if case .warning(.lostTracks) = self { true } else { false }
    }
}
