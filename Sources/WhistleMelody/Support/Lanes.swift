// The standard library's `pointwiseMin` and `pointwiseMax` compile to scalar code. These compile to one instruction.

extension SIMD4<Float> {
    @inline(__always)
    func lower(_ other: Self) -> Self { replacing(with: other, where: other .< self) }

    @inline(__always)
    func higher(_ other: Self) -> Self { replacing(with: other, where: other .> self) }
}

extension SIMD8<Int16> {
    @inline(__always)
    var lowest: Int16 {
        let four: Self = lower(Self(self[4], self[5], self[6], self[7], self[4], self[5], self[6], self[7]))
        let two: Self = four.lower(Self(four[2], four[3], four[2], four[3], four[4], four[5], four[6], four[7]))
        return Swift.min(two[0], two[1])
    }

    @inline(__always)
    func lower(_ other: Self) -> Self {
        var result: Self = self
        for lane in 0..<8 { result[lane] = Swift.min(self[lane], other[lane]) }
        return result
    }

    @inline(__always)
    func higher(_ other: Self) -> Self {
        var result: Self = self
        for lane in 0..<8 { result[lane] = Swift.max(self[lane], other[lane]) }
        return result
    }
}
