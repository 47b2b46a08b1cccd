/// Listens to a recording of any length, block by block, and keeps only its melody.
///
///     var tracker = MelodyTracker(sampleRate: 16_000)
///     while let block = read(), tracker.secondsOfMelody < 30 { tracker.append(block) }
///     let melody = tracker.finish()
///
/// Any rate and any values are safe. Samples that are not finite count as silence.
package struct MelodyTracker {
    /// The sound is heard in sections of this many frames, half a minute.
    private static let section: Int = 940
    /// Frames at either end of a section that only give context, and are left to its neighbours.
    private static let margin: Int = 95

    private let sampleRate: Int
    /// The sound from the start of the next section, which is frame `start` of the recording.
    private var samples: [Float] = []
    private var start: Int = 0
    private var frames: [PitchFrame] = []

    package init(sampleRate: Int) {
        self.sampleRate = sampleRate
    }

    /// How much melody has been heard so far. It lags the sound by up to a section.
    package private(set) var secondsOfMelody: Double = 0

    /// Takes the next mono samples.
    package mutating func append(_ block: [Float]) {
        guard PitchTracker.sampleRates.contains(sampleRate) else { return }
        // Memory costs nothing until it is touched, whereas growing touches it twice.
        samples.reserveCapacity(sample(atFrame: Self.section) + block.count)
        samples += block
        while case let length = sample(atFrame: start + Self.section) - sample(atFrame: start), samples.count > length {
            keep(
                PitchTracker.track(samples: Array(samples[..<length]), sampleRate: sampleRate),
                upTo: Self.section - Self.margin)
            let next: Int = start + Self.section - 2 * Self.margin
            samples.removeFirst(sample(atFrame: next) - sample(atFrame: start))
            start = next
        }
    }

    /// The melody, with the times that it has in the recording; nil for silence, noise, talk, or under a second.
    package consuming func finish() -> Melody? {
        keep(PitchTracker.track(samples: samples, sampleRate: sampleRate), upTo: .max)
        return frames.contains { $0.pitch != nil } ? Melody(frames: frames) : nil
    }

    private mutating func keep(_ section: [PitchFrame], upTo end: Int) {
        let fresh: ArraySlice<PitchFrame> = section.prefix(end).dropFirst(frames.count - start)
        frames += fresh
        secondsOfMelody += Double(fresh.melodyLength) * Melody.frameDuration
    }

    private func sample(atFrame frame: Int) -> Int {
        Int(Double(frame) * Melody.frameDuration * Double(sampleRate))
    }
}
