import WhistleModel

/// The voices of a tune played through together, in whole notes from its start.
struct Performance {
    /// One line for each voice, with ties joined.
    private var lines: [[WrittenNote]]
    /// From any voice; they hold for all.
    private var tempoChanges: [TempoMap.Change] = []
    /// Whether each line's last note is tied onward.
    private var isTied: [Bool]
    /// For each voice, the steps with words as they are played.
    private var sung: [[(step: Int, verses: [String], position: Double)]]

    /// Plays `parts` after the opening, or without any, all the music in its order.
    ///
    /// The size of the whole is checked before a note of it is made.
    init(of voices: [WrittenMusic], parts: [UInt8], allowance: inout UnfoldingAllowance) throws(NotationError) {
        var playings: [UInt8: Int] = [:]
        let program: [(letter: UInt8, playing: Int)] = ([PlayingOrder.opening] + parts).map { letter in
            defer { playings[letter, default: 0] += 1 }
            return (letter, playings[letter] ?? 0)
        }
        var orders: [PlayingOrder] = []
        for music in voices {
            orders.append(try PlayingOrder(through: music, playings: playings, allowance: &allowance))
        }
        var size = WrittenSize()
        for (letter, playing) in program {
            try allowance.spend(orders.count)
            for order in orders {
                try size.grow(to: order.strain(of: letter, playing: playing)?.size ?? WrittenSize())
            }
        }
        try allowance.spend(size.notes + size.signs)

        lines = voices.map { _ in [] }
        isTied = voices.map { _ in false }
        sung = voices.map { _ in [] }
        var start: Double = 0
        for (letter, playing) in program {
            // The voices start each part together, also after one of them fell short.
            var end: Double = start
            for (voice, order) in orders.enumerated() {
                guard let strain = order.strain(of: letter, playing: playing) else { continue }
                end = max(end, play(strain, of: voices[voice], voice: voice, from: start))
            }
            start = end
        }
    }

    /// The notes and words of `voices` in seconds. Without an `opening` tempo, it is one that suits the first of them.
    func timed(_ voices: [Int], opening: Tempo?, isDance: Bool) -> (notes: [[Note]], words: [Lyrics.Line]) {
        let chosen: [[WrittenNote]] = voices.map { lines[$0] }.filter { !$0.isEmpty }
        guard let melody = chosen.first else { return ([], []) }
        let meanLength: Double = melody.reduce(0) { $0 + $1.end - $1.start } / Double(melody.count)
        let tempo: Tempo = opening ?? Tempo(meanLength: meanLength, isDance: isDance)
        let map = TempoMap(secondsPerUnit: tempo.secondsPerWhole, changes: tempoChanges)
        return (chosen.map(map.timed), voices.flatMap(verses(of:)).flatMap { $0.lines(seconds: map.seconds) })
    }

    /// A repeat takes the next verse. Each verse that is left over follows, at the times of the first.
    private func verses(of voice: Int) -> [[Syllable]] {
        var playings: [Int: Int] = [:]
        var verses: [[Syllable]] = [[]]
        for (step, texts, position) in sung[voice] {
            verses[0].append(Syllable(text: texts[min(playings[step] ?? 0, texts.count - 1)], position: position))
            playings[step, default: 0] += 1
        }
        for (step, texts, position) in sung[voice] {
            guard let played = playings.removeValue(forKey: step) else { continue }
            while verses.count < texts.count { verses.append([]) }
            for verse in texts.indices.dropFirst(played) {
                verses[verse].append(Syllable(text: texts[verse], position: position))
            }
        }
        return verses
    }

    /// Returns when the strain ends.
    private mutating func play(_ strain: PlayingOrder.Strain, of music: WrittenMusic, voice: Int, from start: Double)
        -> Double
    {
        var time: Double = start
        for run in strain.runs {
            for index in music.steps[run].indices {
                let step: WrittenMusic.Step = music.steps[index]
                if let verses = music.syllables[index] { sung[voice].append((index, verses, time)) }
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
