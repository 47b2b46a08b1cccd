/// One value from each of several frames, which are analysed side by side.
package typealias FrameLanes = SIMD4<Float>

// The standard library's `pointwiseMin`, `pointwiseMax` and `min()` compile to scalar code. These spellings stay in
// vector registers.

extension SIMD4<Float> {
    @inlinable @inline(__always)
    package func lower(_ other: Self) -> Self { replacing(with: other, where: other .< self) }

    /// The natural logarithm of positive values, to five places.
    @inlinable @inline(__always)
    package var logarithm: Self {
        let bits: SIMD4<Int32> = unsafeBitCast(self, to: SIMD4<Int32>.self)
        // Each is a power of two, times a number between the roots of a half and of two.
        let exponent: SIMD4<Int32> = (bits &- 0x3F35_04F3) &>> 23
        let rest: Self = unsafeBitCast(bits &- (exponent &<< 23), to: Self.self)
        let ratio: Self = (rest - 1) / (rest + 1)
        let square: Self = ratio * ratio
        let series: Self = 2 + square * (Self(repeating: 2 / 3) + square * 0.4)
        return Self(Float(exponent.x), Float(exponent.y), Float(exponent.z), Float(exponent.w)) * 0.693_147_2 + ratio
            * series
    }

    @inlinable @inline(__always)
    package func higher(_ other: Self) -> Self { replacing(with: other, where: other .> self) }
}

extension SIMD8<Float> {
    @inlinable @inline(__always)
    package func higher(_ other: Self) -> Self {
        var result: Self = self
        for lane in 0..<8 { result[lane] = self[lane] > other[lane] ? self[lane] : other[lane] }
        return result
    }
}

extension SIMD8<Int16> {
    @inlinable @inline(__always)
    package var lowest: Int16 {
        let four: Self = lower(Self(self[4], self[5], self[6], self[7], self[4], self[5], self[6], self[7]))
        let two: Self = four.lower(Self(four[2], four[3], four[2], four[3], four[4], four[5], four[6], four[7]))
        return Swift.min(two[0], two[1])
    }

    @inlinable @inline(__always)
    package func lower(_ other: Self) -> Self {
        var result: Self = self
        for lane in 0..<8 { result[lane] = Swift.min(self[lane], other[lane]) }
        return result
    }
}

extension SIMD16<UInt8> {
    @inlinable @inline(__always)
    package func lower(_ other: Self) -> Self {
        var result: Self = self
        for lane in 0..<16 { result[lane] = Swift.min(self[lane], other[lane]) }
        return result
    }

    @inlinable @inline(__always)
    package func hasLane(atMost bound: UInt8) -> Bool {
        let excess = Self(repeating: bound &+ 1) &- lower(Self(repeating: bound &+ 1))
        let halves: SIMD2<UInt64> = unsafeBitCast(excess, to: SIMD2<UInt64>.self)
        return bound == .max || halves.x | halves.y != 0
    }
}

extension UnsafeMutableBufferPointer<UInt8> {
    /// The sixteen bytes from `index` on, which must lie inside the buffer.
    @inlinable @inline(__always)
    package subscript(lanesAt index: Int) -> SIMD16<UInt8> {
        UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: SIMD16<UInt8>.self)
    }
}
