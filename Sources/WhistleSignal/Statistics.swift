extension Comparable {
    /// The nearest value inside `range`.
    @inlinable @inline(__always)
    package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension Collection where Element: Comparable {
    /// The element that `share` of the others lie below, or nil if there is none.
    @inlinable package func quantile(_ share: Double) -> Element? {
        isEmpty ? nil : sorted()[Int(Double(count - 1) * share + 0.5)]
    }

    @inlinable package var median: Element? { quantile(0.5) }
}

extension Float {
    /// The nearest whole number. The value must be finite and small; this is several times quicker than
    /// `rounded()`, which is a call into libm on plain x86-64.
    @inlinable @inline(__always)
    package var nearestInteger: Int { Int(self + (self < 0 ? -0.5 : 0.5)) }
}

extension Sequence<Float> {
    /// Nothing, for no values.
    @inlinable package var mean: Float {
        var sum: Float = 0
        var count: Float = 0
        for value in self {
            sum += value
            count += 1
        }
        return sum / Swift.max(1, count)
    }
}
