import WhistleSystem

/// Measures the power of sound in bands that are evenly spaced in pitch, four frames at a time.
package struct BandSpectrum {
    /// A triangle over some bins of the transform.
    private struct Band {
        let firstBin: Int
        let weights: [Float]
    }

    private static let size: Int = 2048
    /// Far above full scale, and far below what would overflow.
    private static let loudest: Float = 65_536

    private let window: [Float]
    private let bands: [Band]
    private var transform: FourierTransform = FourierTransform(size: size)
    private var windowed: [FrameLanes] = Array(repeating: .zero, count: size)

    /// `windowLength` is at most 2,048, and the bands must lie below half of `sampleRate`.
    package init(sampleRate: Int, windowLength: Int, lowestHertz: Double, bandsPerOctave: Int, bandCount: Int) {
        window = (0..<windowLength).map { 0.5 - 0.5 * Float.cos(2 * .pi * Float($0) / Float(windowLength)) }
        bands = (0..<bandCount).map { band in
            let hertz: Double = lowestHertz * Double.exp2(Double(band) / Double(bandsPerOctave))
            let centre: Double = hertz * Double(Self.size) / Double(sampleRate)
            let width: Double = max(1, centre * (Double.exp2(1 / Double(bandsPerOctave)) - 1))
            let bins: Range<Int> = Int(centre - width) + 1..<Int(centre + width) + 1
            let weights: [Double] = bins.map { 1 - abs(Double($0) - centre) / width }
            let sum: Double = weights.reduce(0, +)
            return Band(firstBin: bins.lowerBound, weights: weights.map { Float($0 / sum) })
        }
    }

    /// The power in each band of a window's samples. Those that are not finite count as silence.
    package mutating func powers(of samples: [FrameLanes]) -> [FrameLanes] {
        windowed.withUnsafeMutableBufferPointer { [window] windowed in
            for index in window.indices {
                let sample: FrameLanes = samples[index]
                let isSound: SIMDMask<SIMD4<Int32>> = sample * sample .< Self.loudest * Self.loudest
                windowed[index] = FrameLanes.zero.replacing(with: sample, where: isSound) * window[index]
            }
        }
        transform.transform(windowed)
        let bins: [FourierTransform.Complex] = transform.bins
        return bands.map { band in
            var sum: FrameLanes = .zero
            for (bin, weight) in zip(bins[band.firstBin...], band.weights) {
                sum += weight * (bin.real * bin.real + bin.imaginary * bin.imaginary)
            }
            return sum
        }
    }
}

extension [FrameLanes] {
    /// How far each value is above the mean of those within `reach` of it.
    package func contrast(reach: Int) -> [FrameLanes] {
        var sum: FrameLanes = prefix(reach).reduce(.zero, +)
        return indices.map { index in
            if index + reach < count { sum += self[index + reach] }
            if index > reach { sum -= self[index - reach - 1] }
            return self[index] - sum / Float(Swift.min(count, index + reach + 1) - Swift.max(0, index - reach))
        }
    }
}

/// The MIDI pitch of a frequency, which must be positive.
@inlinable package func semitones(hertz: Float) -> Float {
    69 + 12 * Float.log2(hertz / 440)
}

/// The top of the parabola through three evenly spaced values, as an offset from the middle one and a height.
@inlinable package func parabolicPeak(_ before: Float, _ middle: Float, _ after: Float) -> (
    offset: Float, height: Float
) {
    let bend: Float = 2 * middle - before - after
    let offset: Float = bend > 0 ? (0.5 * (after - before) / bend).clamped(to: -1...1) : 0
    return (offset, middle + 0.25 * (after - before) * offset)
}
