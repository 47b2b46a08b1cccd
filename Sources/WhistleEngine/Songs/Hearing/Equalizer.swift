/// Evens out a recording's tone, half-way, so that dull and bright mixes are heard alike. It also turns the bass down.
struct Equalizer {
    /// The frames over which the tone is averaged: about ten seconds.
    private static let memory: Int = 300
    /// The frames between updates of the gains.
    private static let interval: Int = 16
    /// The bin, at 470 Hz, whose gain stays put.
    private static let anchor: Int = 40
    /// A band that is emptier than this share of the anchor's is raised no further.
    private static let emptiest: Float = 0.05
    /// Hertz. 100 suited low voices better, and 400 high ones.
    private static let bassCorner: Float = 200

    /// One for each bin.
    private(set) var gains: [Float] = StereoSpectra.silence
    private var tone: [Float] = StereoSpectra.silence
    private var frames: Int = 0

    /// Takes the next frame's smoothed spectrum.
    mutating func follow(_ floors: [Float]) {
        frames += 1
        let rate: Float = 1 / Float(min(frames, Self.memory))
        for bin in tone.indices { tone[bin] += rate * (floors[bin] - tone[bin]) }
        guard frames % Self.interval == 1 else { return }
        let anchor: Float = max(tone[Self.anchor], 1e-6)
        gains = tone.indices.map { bin in
            let ratio = Float(bin) * StereoSpectra.hertzPerBin / Self.bassCorner
            let treble: Float = ratio * ratio / (ratio * ratio + 1)
            return (treble * anchor / (tone[bin] + Self.emptiest * anchor)).squareRoot()
        }
    }
}
