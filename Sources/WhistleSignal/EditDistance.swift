/// Approximate search, for notes and for letters.
package enum EditDistance {
    /// The most symbols that can be sought.
    package static let longest: Int = UInt64.bitWidth

    /// The fewest symbols of `sought` that must be changed, added or dropped for it to occur in `symbols`.
    ///
    /// Myers's algorithm. Bit n of `rises` and `falls` says how the edits change when the nth sought symbol is added.
    package static func least(toFind sought: ArraySlice<UInt8>, in symbols: [UInt8]) -> Int {
        var places: [UInt64] = Array(repeating: 0, count: 256)
        for (place, symbol) in sought.enumerated() { places[Int(symbol)] |= 1 << place }
        let last: UInt64 = 1 << (sought.count - 1)
        var rises: UInt64 = .max
        var falls: UInt64 = 0
        var edits: Int = sought.count
        var fewest: Int = edits
        for symbol in symbols {
            let equal: UInt64 = places[Int(symbol)]
            let free: UInt64 = (((equal & rises) &+ rises) ^ rises) | equal | falls
            let gains: UInt64 = falls | ~(free | rises)
            let losses: UInt64 = rises & free
            edits += (gains & last).nonzeroBitCount - (losses & last).nonzeroBitCount
            fewest = min(fewest, edits)
            rises = losses << 1 | ~(free | gains << 1)
            falls = gains << 1 & free
        }
        return fewest
    }
}
