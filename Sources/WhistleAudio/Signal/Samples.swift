extension ArraySlice<Double> {
    /// The greatest magnitude.
    var peak: Double {
        withUnsafeBytes { bytes in
            var lanes: SIMD8<Double> = .zero
            var index: Int = 0
            while index + lanes.scalarCount <= count {
                let samples: SIMD8<Double> = bytes.loadUnaligned(fromByteOffset: 8 * index, as: SIMD8<Double>.self)
                for lane in 0..<8 { lanes[lane] = abs(samples[lane]) > lanes[lane] ? abs(samples[lane]) : lanes[lane] }
                index += lanes.scalarCount
            }
            var peak: Double = 0
            for lane in 0..<8 { peak = Swift.max(peak, lanes[lane]) }
            return dropFirst(index).reduce(peak) { Swift.max($0, abs($1)) }
        }
    }
}

extension ArraySlice where Element: BitwiseCopyable {
    /// `map`, in a form that the compiler turns into vector instructions.
    @inline(__always) func converted<Other: BitwiseCopyable>(_ convert: (Element) -> Other) -> [Other] {
        withUnsafeBufferPointer { source in
            [Other](unsafeUninitializedCapacity: source.count) { target, filled in
                for index in source.indices { target[index] = convert(source[index]) }
                filled = source.count
            }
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
            for index in samples.indices { samples[index] = change(samples[index]) }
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
