extension Array {
    /// By bisection, the index of the first element that `isPast`; `count` if none is. Those that are come last.
    @inlinable package func partitioningIndex(where isPast: (Element) -> Bool) -> Int {
        var low: Int = 0
        var high: Int = count
        while low < high {
            let middle: Int = (low + high) / 2
            if isPast(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
