extension Line {
    /// So many notes, from the start of the shorter line, say whether two lines are one tune.
    private static let comparedNotes: Int = UInt64.bitWidth
    /// And so many of the longer line are searched for them.
    private static let searchedNotes: Int = 800

    /// The share of the shorter line's notes that must change for it to occur in the longer.
    ///
    /// Rhythm and repeated notes are left out, since settings of one tune differ most in those.
    ///
    /// - Parameter key: What this line's pitches exceed the other's by, in the steps of a run.
    func unlikeness(to other: Line, key: Int) -> Float {
        let ours: [UInt8] = notes(transposedBy: 0)
        let theirs: [UInt8] = other.notes(transposedBy: UInt8(truncatingIfNeeded: key))
        let sought: ArraySlice<UInt8> = (ours.count < theirs.count ? ours : theirs).prefix(Self.comparedNotes)
        let edits: Int = Self.fewestEdits(toFind: sought, in: ours.count < theirs.count ? theirs : ours)
        return Float(edits) / Float(max(1, sought.count))
    }

    /// Myers's algorithm. Bit n of `rises` and `falls` says how the edits change when the nth sought note is added.
    static func fewestEdits(toFind sought: ArraySlice<UInt8>, in notes: [UInt8]) -> Int {
        var places: [UInt64] = Array(repeating: 0, count: 256)
        for (place, note) in sought.enumerated() { places[Int(note)] |= 1 << place }
        let last: UInt64 = 1 << (sought.count - 1)
        var rises: UInt64 = .max
        var falls: UInt64 = 0
        var edits: Int = sought.count
        var fewest: Int = edits
        for note in notes {
            let equal: UInt64 = places[Int(note)]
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

    private func notes(transposedBy key: UInt8) -> [UInt8] {
        var notes: [UInt8] = []
        for run in runs.prefix(Self.searchedNotes) where run.pitch &+ key != notes.last {
            notes.append(run.pitch &+ key)
        }
        return notes
    }
}
