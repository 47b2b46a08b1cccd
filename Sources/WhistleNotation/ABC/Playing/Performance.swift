/// The voices of a tune played through together, in whole notes from its start.
struct Performance {
    /// One line for each voice, with ties joined.
    private(set) var lines: [[WrittenNote]]
    /// From any voice; they hold for all.
    private(set) var tempoChanges: [TempoMap.Change] = []
    /// Whether each line's last note is tied onward.
    private var isTied: [Bool]

    /// The size of the whole is checked before a note of it is made.
    init(of voices: [WrittenMusic], partOrder: PartOrder?, allowance: inout UnfoldingAllowance) throws(ABCFault) {
        let letters: [UInt8] = try Self.partsPlayed(of: voices, order: partOrder, allowance: &allowance)
        var orders: [PlayingOrder] = []
        for music in voices {
            orders.append(try PlayingOrder(through: music, followsParts: letters.count > 1, allowance: &allowance))
        }
        var size: WrittenSize = WrittenSize()
        for letter in letters {
            try allowance.spend(orders.count)
            for case let passage? in orders.lazy.map({ $0.passages[letter] }) {
                let added: WrittenSize = WrittenSize(
                    notes: passage.noteCount, signs: passage.stepCount - passage.noteCount)
                try size.grow(from: WrittenSize(), to: added)
            }
        }
        try allowance.spend(size.notes + size.signs)

        lines = voices.map { _ in [] }
        isTied = voices.map { _ in false }
        var start: Double = 0
        for letter in letters {
            // The voices start each part together, also after one of them fell short.
            var end: Double = start
            for (voice, voiceOrder) in orders.enumerated() {
                guard let passage = voiceOrder.passages[letter] else { continue }
                end = max(end, play(passage, of: voices[voice], voice: voice, from: start))
            }
            start = end
        }
    }

    /// The opening, and then the order if the music has any of the parts that it names.
    private static func partsPlayed(
        of voices: [WrittenMusic], order: PartOrder?, allowance: inout UnfoldingAllowance
    ) throws(ABCFault) -> [UInt8] {
        guard let order else { return [PlayingOrder.opening] }
        var written: Set<UInt8> = []
        for mark in voices.lazy.flatMap(\.marks) {
            if case .part(let letter) = mark.sign { written.insert(letter) }
        }
        guard !written.isEmpty else { return [PlayingOrder.opening] }
        guard order.count <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        try allowance.spend(order.count)
        return [PlayingOrder.opening] + order.unfolded().filter(written.contains)
    }

    /// Returns when the passage ends.
    private mutating func play(_ passage: PlayingOrder.Passage, of music: WrittenMusic, voice: Int, from start: Double)
        -> Double
    {
        var time: Double = start
        for run in passage.runs {
            for step in music.steps[run] {
                let end: Double = time + step.length
                switch step.sound {
                case .note(let pitch, let tiesOn):
                    if isTied[voice] && lines[voice].last?.pitch == pitch {
                        lines[voice][lines[voice].count - 1].end = end
                    } else {
                        lines[voice].append(WrittenNote(pitch: pitch, start: time, end: end))
                    }
                    isTied[voice] = tiesOn
                case .rest:
                    isTied[voice] = false
                case .tempo(let tempo):
                    tempoChanges.append(TempoMap.Change(position: time, secondsPerUnit: tempo.secondsPerWhole))
                }
                time = end
            }
        }
        return time
    }
}
