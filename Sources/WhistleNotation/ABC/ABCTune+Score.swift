import WhistleMelody

extension ABCTune {
    /// The tune as it is played. The melody is the first voice, unless the voices' names say otherwise.
    func score(fallbackTitle: String, allowance: inout UnfoldingAllowance) throws(NotationError) -> Score {
        guard hasKeyField else { throw .missingKey }
        let music: [WrittenMusic] = voices.map(\.finishedMusic)
        let parts: [UInt8] = try partsPlayed(of: music, allowance: &allowance)
        let performance: Performance = try Performance(of: music, parts: parts, allowance: &allowance)
        let ranking: [Int] = [PartRole.melody, .unknown, .accompaniment].flatMap { role in
            voices.indices.filter { voices[$0].role == role && !voices[$0].isDrums }
        }
        let lines: [[Note]] = performance.timedLines(of: ranking, opening: header.tempo, isDance: header.isDance)
        guard let score = try Score(title: header.title ?? fallbackTitle, candidates: lines) else { throw .noNotes }
        return score
    }

    /// The header's order, without the parts that the music lacks.
    private func partsPlayed(of music: [WrittenMusic], allowance: inout UnfoldingAllowance) throws(NotationError)
        -> [UInt8]
    {
        guard let order = header.partOrder else { return [] }
        let written: Set<UInt8> = Set(music.lazy.flatMap(\.marks).compactMap(\.sign.partLetter))
        guard !written.isEmpty else { return [] }
        guard order.count <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        try allowance.spend(order.count)
        return order.unfolded().filter(written.contains)
    }
}
