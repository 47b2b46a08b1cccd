extension Melody {
    /// What is searched for unless a person chooses otherwise. More would seldom name anything that this does not.
    package static let openingSeconds: Double = 30

    /// Frames of one phrase: about two and a half seconds at least, and eleven at most.
    private static let phraseLengths: ClosedRange<Int> = 80...350
    /// Without a rest of a second, a phrase lasts for six seconds at least, which is enough to name it.
    private static let clearRest: Int = 32
    private static let shortestUnbrokenPhrase: Int = 190

    /// The seconds of its notes, and of the short rests between them.
    package var length: Double { Double(frames.melodyLength) * Self.frameDuration }

    /// Its first so many seconds of melody, at their times in the recording.
    package func prefix(seconds: Double) -> Melody {
        var left: Int = max(1, Int(seconds / Self.frameDuration))
        for stretch in frames.stretches(partedBy: PitchFrame.longestRest) {
            guard stretch.count < left else { return Melody(frames: Array(frames[..<(stretch.lowerBound + left)])) }
            left -= stretch.count
        }
        return self
    }

    /// The first half minute of melody wherever it lies, with talk and long pauses cut short.
    package func opening() -> Melody {
        var resting: Int = 0
        return Melody(
            frames: prefix(seconds: Self.openingSeconds).frames.filter { frame in
                resting = frame.pitch == nil ? resting + 1 : 0
                return resting <= Tunefulness.longestPause
            })
    }

    /// What was heard during some seconds of the recording, with times from their start.
    package func part(_ seconds: Range<Double>) -> Melody {
        let frame: (Double) -> Int = { Int($0.clamped(to: 0...1e9) / Self.frameDuration + 0.5) }
        return Melody(
            frames: Array(frames[(frame(seconds.lowerBound)..<frame(seconds.upperBound)).clamped(to: frames.indices)]))
    }

    /// All of the melody in parts that are short enough to hold one tune each, cut at its longest rests.
    package var phrases: [Range<Double>] {
        frames.stretches(partedBy: Tunefulness.longestPause).flatMap(phrases).map {
            Double($0.lowerBound) * Self.frameDuration..<Double($0.upperBound) * Self.frameDuration
        }
    }

    private func phrases(in stretch: Range<Int>) -> [Range<Int>] {
        var phrases: [Range<Int>] = []
        var rest: Range<Int> = stretch
        while let pause = pause(endingPhraseOf: rest) {
            phrases.append(rest.lowerBound..<pause.lowerBound)
            rest = pause.upperBound..<rest.upperBound
        }
        return phrases + [rest]
    }

    /// The rest after the first phrase of a stretch, which may be empty; nil if the stretch is one phrase.
    private func pause(endingPhraseOf stretch: Range<Int>) -> Range<Int>? {
        let shortest: Int = Self.phraseLengths.lowerBound
        let latest: Int = min(stretch.lowerBound + Self.phraseLengths.upperBound, stretch.upperBound - shortest)
        let runs: [Range<Int>] = frames[stretch.prefix(Self.phraseLengths.upperBound + shortest)].stretches(partedBy: 0)
        let pauses: [Range<Int>] = zip(runs, runs.dropFirst()).map { $0.upperBound..<$1.lowerBound }.filter { pause in
            let least: Int = pause.count >= Self.clearRest ? shortest : Self.shortestUnbrokenPhrase
            return pause.lowerBound - stretch.lowerBound >= least && pause.lowerBound <= latest
        }
        let longest: Range<Int>? = pauses.max { $0.count < $1.count }
        guard stretch.count > Self.phraseLengths.upperBound else {
            return longest.flatMap { $0.count >= Self.clearRest ? $0 : nil }
        }
        let middle: Int = stretch.lowerBound + min(stretch.count, 3 * Self.shortestUnbrokenPhrase) / 2
        return longest ?? middle..<middle
    }
}
