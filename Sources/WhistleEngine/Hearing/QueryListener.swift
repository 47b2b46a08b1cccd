import WhistleSignal

/// Hears a query's sound once, block by block: its melody, and its spectrum unless it is plainly one voice or whistle.
///
///     var listener = QueryListener(sampleRate: 16_000, played: .opening)
///     while let block = read(), listener.secondsOfMelody < 30 { listener.append(block) }
///     let query: Query = listener.finish()
package struct QueryListener {
    /// How much of the sound may be wanted as a played record.
    package enum Extent: Sendable {
        case nothing, opening, whole
    }

    private static let openingSeconds: Int = 30

    private let sampleRate: Int
    private let extent: Extent
    private var tracker: MelodyTracker
    /// An opening is kept as it is until it is known to be wanted, so that a hum does not pay for its spectrum.
    private var opening: [Float] = []
    private var resampler: Resampler?
    private var spectrum: PeakSpectrum?
    private var played: PlayedSound = PlayedSound()

    package init(sampleRate: Int, played extent: Extent) {
        self.sampleRate = sampleRate
        self.extent = PitchTracker.sampleRates.contains(sampleRate) ? extent : .nothing
        tracker = MelodyTracker(sampleRate: sampleRate)
    }

    package var secondsOfMelody: Double { tracker.secondsOfMelody }

    /// Takes the next mono samples.
    package mutating func append(_ block: [Float]) {
        tracker.append(block)
        switch extent {
        case .nothing: break
        case .opening: opening += block.prefix(Self.openingSeconds * sampleRate - opening.count)
        case .whole: analyse(block)
        }
    }

    package consuming func finish() -> Query {
        tracker.flush()
        var query = Query(melody: tracker.melody)
        if extent == .opening, query.melody == nil || !tracker.isSolo { analyse(opening) }
        if played.stepCount > 0 { query.played = played }
        return query
    }

    private mutating func analyse(_ samples: [Float]) {
        var resampler: Resampler = resampler.take() ?? Resampler(from: sampleRate, to: SongListener.sampleRate)
        var spectrum: PeakSpectrum = spectrum.take() ?? PeakSpectrum()
        played.append(spectrum.steps(completedBy: resampler.process(samples.map(Double.init)).map(Float.init)))
        self.resampler = resampler
        self.spectrum = spectrum
    }
}

/// Listens to a recording of any length, block by block, and keeps only its melody.
///
/// Any rate and any values are safe. Samples that are not finite count as silence.
private struct MelodyTracker {
    /// The sound is heard in sections of this many frames, half a minute.
    private static let section: Int = 940
    /// Frames at either end of a section that only give context, and are left to its neighbours.
    private static let margin: Int = 95

    private let sampleRate: Int
    /// The sound from the start of the next section, which is frame `start` of the recording.
    private var samples: [Float] = []
    private var start: Int = 0
    private var frames: [PitchFrame] = []

    init(sampleRate: Int) {
        self.sampleRate = sampleRate
    }

    /// How much melody has been heard so far. It lags the sound by up to a section.
    private(set) var secondsOfMelody: Double = 0
    /// As the first section tells.
    private(set) var isSolo: Bool = false

    /// Takes the next mono samples.
    mutating func append(_ block: [Float]) {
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

    /// Hears what is left, after the last block.
    mutating func flush() { keep(PitchTracker.track(samples: samples, sampleRate: sampleRate), upTo: .max) }

    /// With the times that it has in the recording; nil for silence, noise, talk, or under a second.
    var melody: Melody? { frames.contains { $0.pitch != nil } ? Melody(frames: frames) : nil }

    private mutating func keep(_ section: PitchTracker.Section, upTo end: Int) {
        if start == 0 { isSolo = section.isSolo }
        let fresh: ArraySlice<PitchFrame> = section.frames.prefix(end).dropFirst(frames.count - start)
        frames += fresh
        secondsOfMelody += Double(fresh.melodyLength) * Melody.frameDuration
    }

    private func sample(atFrame frame: Int) -> Int {
        Int(Double(frame) * Melody.frameDuration * Double(sampleRate))
    }
}
