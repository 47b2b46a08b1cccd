import WhistleMelody

extension ABCTune {
    /// The tune as it is played. The melody is the first voice, unless the voices' names say otherwise.
    func score(fallbackTitle: String, allowance: inout UnfoldingAllowance) throws(ABCFault) -> Score {
        guard hasKeyField else { throw .missingKey }
        let performance: Performance = try Performance(
            of: voices.map(\.music), partOrder: header.partOrder, allowance: &allowance)
        let lines: [[WrittenNote]] = [PartRole.melody, .unknown, .accompaniment].flatMap { role in
            zip(voices, performance.lines).filter { $0.role == role && !$0.isDrums && !$1.isEmpty }.map(\.1)
        }
        guard let melody = lines.first else { throw .noNotes }

        let meanLength: Double = melody.reduce(0) { $0 + $1.end - $1.start } / Double(melody.count)
        let opening: Tempo = header.tempo ?? Tempo(meanLength: meanLength, isDance: header.isDance)
        let tempo: TempoMap = TempoMap(secondsPerUnit: opening.secondsPerWhole, changes: performance.tempoChanges)
        guard let score = Score(title: header.title ?? fallbackTitle, candidates: lines.map(tempo.timed)) else {
            throw .noNotes
        }
        guard !score.isTooLong else { throw .overLimit(.duration) }
        return score
    }
}
