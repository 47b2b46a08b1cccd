import WhistleSignal
import WhistleSystem

/// Cuts stereo sound into frames, and gives the square roots of each one's magnitudes.
struct StereoSpectra {
    /// Up to 5.2 kHz.
    static let binCount: Int = 448
    static let hertzPerBin: Float = Float(SongListener.sampleRate) / Float(size)
    static let silence: [Float] = Array(repeating: 0, count: binCount)

    private static let size: Int = 1024
    /// 75 ms. Shorter blurs a low voice's partials together, and longer smears its glides.
    private static let windowLength: Int = 896
    private static let hop: Int = Int((Melody.frameDuration * Double(SongListener.sampleRate)).rounded())
    /// The power of what differs between the channels counts for this much. Voices are mostly in the middle, but old
    /// mixes put them on one side, where this costs them only 2.5 dB.
    private static let sideShare: Float = 0.11
    /// Far above full scale, and far below what would overflow.
    private static let loudest: Float = 100
    private static let window: [Float] = (0..<windowLength).map {
        0.5 - 0.5 * Float.cos(2 * .pi * (Float($0) + 0.5) / Float(windowLength))
    }

    private var transform: FourierTransform = FourierTransform(size: size)
    /// The middle and the side of one frame, and then of the next.
    private var lanes: [FrameLanes] = Array(repeating: .zero, count: size)
    /// Left and right by turns, after half a window of silence that centres the first frame on the first sample.
    private var pending: [Float] = Array(repeating: 0, count: windowLength)

    /// The spectra of the frames that `samples` complete.
    mutating func completed(by samples: [Float]) -> [[Float]] {
        pending += samples.map { abs($0) < Self.loudest ? $0 : 0 }
        var spectra: [[Float]] = []
        var start: Int = 0
        while start + 2 * (Self.hop + Self.windowLength) <= pending.count {
            spectra += twoSpectra(from: start)
            start += 4 * Self.hop
        }
        pending.removeFirst(start)
        return spectra
    }

    mutating func finish() -> [[Float]] { completed(by: Array(repeating: 0, count: Self.windowLength)) }

    private mutating func twoSpectra(from start: Int) -> [[Float]] {
        let signs = FrameLanes(1, -1, 1, -1)
        let window: [Float] = Self.window
        pending.withUnsafeBufferPointer { samples in
            lanes.withUnsafeMutableBufferPointer { lanes in
                for index in window.indices {
                    let early: Int = start &+ 2 &* index
                    let late: Int = early &+ 2 &* Self.hop
                    let left = FrameLanes(samples[early], samples[early], samples[late], samples[late])
                    let right = FrameLanes(
                        samples[early &+ 1], samples[early &+ 1], samples[late &+ 1], samples[late &+ 1])
                    lanes[index] = (left + signs * right) * window[index]
                }
            }
        }
        transform.transform(lanes)
        let powers: [FrameLanes] = transform.bins.prefix(Self.binCount).map {
            $0.real * $0.real + $0.imaginary * $0.imaginary
        }
        return [
            powers.map { ($0[0] + Self.sideShare * $0[1]).squareRoot().squareRoot() },
            powers.map { ($0[2] + Self.sideShare * $0[3]).squareRoot().squareRoot() },
        ]
    }
}
