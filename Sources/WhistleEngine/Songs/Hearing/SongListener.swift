/// Turns a recording into its map as it streams by. Besides the map, it keeps only the last few seconds.
///
///     var listener: SongListener = SongListener()
///     while let block = try music.read() { listener.hear(block) }
///     let map: SongMap = listener.finish()
package struct SongListener {
    /// The rate at which it must be given stereo samples.
    package static let sampleRate: Int = 12_000

    private var spectra: StereoSpectra = StereoSpectra()
    private var partials: PartialPicker = PartialPicker()
    private var sieve: HarmonicSieve = HarmonicSieve()
    private var weigher: PitchWeigher = PitchWeigher()

    package init() {}

    /// Takes samples of left and right by turns. Any values are safe; those that are not finite count as silence.
    package mutating func hear(_ samples: [Float]) {
        for spectrum in spectra.completed(by: samples) { hear(spectrum: spectrum) }
    }

    package consuming func finish() -> SongMap {
        for spectrum in spectra.finish() { hear(spectrum: spectrum) }
        for _ in 0..<PartialPicker.delay { hear(spectrum: StereoSpectra.silence) }
        return weigher.finish()
    }

    private mutating func hear(spectrum: [Float]) {
        guard let found = partials.partials(after: spectrum) else { return }
        weigher.add(sieve.pitches(among: found))
    }
}
