// These loops see every sample. They count by hand because a range costs ten times as much in a debug build.

extension ArraySlice<Double> {
    /// The greatest magnitude.
    var peak: Double {
        withUnsafeBufferPointer { samples in
            var (lowest, highest, index): (Double, Double, Int) = (0, 0, 0)
            let count: Int = samples.count
            while index < count {
                let sample: Double = samples[index]
                lowest = sample < lowest ? sample : lowest
                highest = sample > highest ? sample : highest
                index += 1
            }
            return Swift.max(highest, -lowest)
        }
    }
}

extension [Double] {
    /// Some editors write floats on the scale of 32-bit integers; nothing real lies beyond that.
    private static let loudestSample: Double = 0x1p32

    /// Replaces what is not a number, or is beyond any real level, by silence.
    mutating func silenceNonsense() {
        let limit: Double = Self.loudestSample
        transform { $0 >= -limit && $0 <= limit ? $0 : 0 }
    }

    /// Multiplies by `gain`, and clips at full scale.
    mutating func clip(gain: Double) {
        transform { $0 * gain > 1 ? 1 : $0 * gain < -1 ? -1 : $0 * gain }
    }

    /// The bytes of the samples as 16-bit integers, in the machine's order.
    var int16Bytes: [UInt8] {
        var scaled: [Double] = self
        scaled.transform { $0 >= 32_767 / 32_768 ? 32_767 : $0 > -1 ? ($0 * 32_768).rounded() : -32_768 }
        return scaled.map { Int16($0) }.bytes
    }

    private mutating func transform(_ change: (Double) -> Double) {
        withUnsafeMutableBufferPointer { samples in
            var index: Int = 0
            let count: Int = samples.count
            while index < count {
                samples[index] = change(samples[index])
                index += 1
            }
        }
    }
}

extension Array where Element: BitwiseCopyable & Numeric {
    /// The elements' bytes, in the machine's order.
    var bytes: [UInt8] { withUnsafeBytes { [UInt8]($0) } }

    /// Removes from `bytes` as many whole groups of `group` elements as it holds.
    init(taking bytes: inout [UInt8], inGroupsOf group: Int = 1) {
        let size: Int = MemoryLayout<Element>.size
        self.init(repeating: 0, count: bytes.count / (size * group) * group)
        let taken: Int = count * size
        withUnsafeMutableBytes { target in
            bytes.withUnsafeBytes { target.copyMemory(from: UnsafeRawBufferPointer(rebasing: $0[..<taken])) }
        }
        bytes.removeFirst(taken)
    }
}
