import CEngine
import WhistleSignal
import WhistleSystem

/// The spectrum by which a played record is known: for each step of 64 ms, how far each band stands above its neighbours.
///
/// Bands are fifths of a semitone from 220 Hz, so a change of speed is a shift of them.
struct PeakSpectrum {
    static let bandCount: Int = whistle_peak_bands
    static let bandsPerOctave: Int = 60
    /// Three seconds, over which a band's usual level is taken.
    static let usualSteps: Int = 47

    private static let windowLength: Int = 2048
    private static let hop: Int = 768
    private static let neighbours: Int = 12

    private var spectrum: BandSpectrum = BandSpectrum(
        sampleRate: SongListener.sampleRate, windowLength: windowLength, lowestHertz: 220,
        bandsPerOctave: bandsPerOctave, bandCount: bandCount)
    private var pending: [Float] = []

    /// The steps that mono samples at the rate of songs complete, four at a time.
    mutating func steps(completedBy samples: [Float]) -> [[Float]] {
        pending += samples
        var steps: [[Float]] = []
        var start: Int = 0
        while start + 3 * Self.hop + Self.windowLength <= pending.count {
            let frames: [FrameLanes] = pending.withUnsafeBufferPointer { samples in
                (start..<start + Self.windowLength).map {
                    FrameLanes(
                        samples[$0], samples[$0 &+ Self.hop], samples[$0 &+ 2 * Self.hop], samples[$0 &+ 3 * Self.hop])
                }
            }
            let levels: [FrameLanes] = spectrum.powers(of: frames).map { ($0 + 1e-6).logarithm }.contrast(
                reach: Self.neighbours)
            steps += FrameLanes.zero.indices.map { lane in levels.map { max(0, $0[lane]) } }
            start += 4 * Self.hop
        }
        pending.removeFirst(start)
        return steps
    }
}

/// What is kept of a song's spectrum: the bands of each step's four strongest peaks, a byte each.
///
/// Only this clean side is thinned out. Noise would pick other peaks, so a query keeps its whole spectrum.
struct Fingerprint {
    private(set) var peaks: [UInt8] = []
    private var spectrum: PeakSpectrum = PeakSpectrum()
    private var usual: [Float] = Array(repeating: 0, count: PeakSpectrum.bandCount)

    /// Takes mono samples at the rate of songs.
    mutating func hear(_ samples: [Float]) {
        let rate: Float = 2 / Float(PeakSpectrum.usualSteps)
        for var levels in spectrum.steps(completedBy: samples) {
            for band in levels.indices {
                usual[band] += rate * (levels[band] - usual[band])
                levels[band] -= tuned.played.steadyShare * usual[band]
            }
            var heights = SIMD4<Float>(repeating: -.infinity)
            var bands: SIMD4<UInt8> = .zero
            for band in 1..<levels.count - 1 where levels[band] > max(heights[3], levels[band - 1], levels[band + 1]) {
                var place: Int = 3
                while place > 0, heights[place - 1] < levels[band] {
                    heights[place] = heights[place - 1]
                    bands[place] = bands[place - 1]
                    place -= 1
                }
                heights[place] = levels[band]
                bands[place] = UInt8(band)
            }
            peaks += bands.indices.map { bands[$0] }
        }
    }
}

/// The whole spectrum of a query that may be a played record.
package struct PlayedSound: Sendable {
    /// Stored units to a unit of the logarithm of power.
    private static let scale: Float = 24

    /// Steps of bands.
    private var levels: ArraySlice<UInt8> = []

    var stepCount: Int { levels.count / PeakSpectrum.bandCount }
    var seconds: Double { Double(stepCount) * SongMap.secondsPerStep }

    mutating func append(_ steps: [[Float]]) {
        for step in steps { levels += step.map { UInt8(min(255, $0 * Self.scale + 0.5)) } }
    }

    func part(_ seconds: Range<Double>) -> PlayedSound {
        let place: (Double) -> Int = { Int($0 / SongMap.secondsPerStep) * PeakSpectrum.bandCount }
        return PlayedSound(levels: levels.prefix(place(seconds.upperBound)).dropFirst(place(seconds.lowerBound)))
    }

    /// Steps of bands that sum to nothing along both, so that neither a steady noise nor a loud moment favours a song.
    var balanced: [[Float]] {
        let count: Int = PeakSpectrum.bandCount
        let gains: [Float] = (0..<count).map {
            Float.pow(tuned.played.treble, Float($0) / Float(count) - 0.5) / Self.scale
        }
        let steps: [[Float]] = (0..<stepCount).map { zip(levels.dropFirst($0 * count), gains).map { Float($0) * $1 } }
        let sums: [[Float]] = steps.reduce(into: [Array(repeating: 0, count: count)]) {
            $0.append(zip($0[$0.count - 1], $1).map(+))
        }
        return steps.indices.map { step in
            let reach: Int = PeakSpectrum.usualSteps / 2
            let around: Range<Int> = (step - reach..<step + reach + 1).clamped(to: steps.indices)
            let fresh: [Float] = (0..<count).map {
                steps[step][$0] - (sums[around.upperBound][$0] - sums[around.lowerBound][$0]) / Float(around.count)
            }
            let mean: Float = fresh.mean
            return fresh.map { $0 - mean }
        }
    }
}
