import WhistleSystem

/// Finite samples at a rate just high enough for the highest whistle.
package struct DecimatedSamples {
    /// Leaves room above a 4 kHz whistle for the filter to roll off, and divides 44.1 kHz by five.
    private static let lowestRate: Int = 8_800
    /// Float files are sometimes scaled like 16-bit integers. Anything beyond that is damage.
    private static let largestSample: Float = 65_536

    package let samples: [Float]
    package let rate: Double

    package var duration: Double { Double(samples.count) / rate }

    package init(samples: [Float], sampleRate: Int) {
        let factor: Int = max(1, sampleRate / Self.lowestRate)
        let isSound: (Float) -> Bool = { abs($0) <= Self.largestSample }
        let damaged: Int = samples.reduce(0) { $0 &+ (isSound($1) ? 0 : 1) }
        let finite: [Float] = damaged == 0 ? samples : samples.map { isSound($0) ? $0 : 0 }
        self.samples = factor == 1 ? finite : Self.decimate(finite, by: factor)
        self.rate = Double(sampleRate) / Double(factor)
    }

    /// Keeps every `factor`th sample of the low-passed signal.
    private static func decimate(_ samples: [Float], by factor: Int) -> [Float] {
        let length: Int = 8 * factor
        guard samples.count >= length else { return [] }
        let taps: [Float] = (0..<length).map { index in
            let position: Double = (Double(index) - Double(length - 1) / 2) / Double(factor)
            let window: Double = 0.54 + 0.46 * Double.cos(.pi * position / 4)
            return Float(window * Double.sin(.pi * position) / (.pi * position) / Double(factor))
        }
        return samples.withUnsafeBytes { samples in
            taps.withUnsafeBytes { taps in
                (0...(samples.count - taps.count) / (4 * factor)).map { index in
                    var sum: SIMD8<Float> = .zero
                    for offset in stride(from: 0, to: taps.count, by: 32) {
                        sum +=
                            taps.loadUnaligned(fromByteOffset: offset, as: SIMD8<Float>.self)
                            * samples.loadUnaligned(fromByteOffset: 4 * factor * index + offset, as: SIMD8<Float>.self)
                    }
                    return sum.sum()
                }
            }
        }
    }
}
