extension Line {
    /// So many notes, from the start of the shorter line, say whether two lines are one tune.
    private static let comparedNotes: Int = 64
    /// And so many of the longer line are searched for them.
    private static let searchedNotes: Int = 800

    /// The share of the shorter line's notes that must change for it to occur in the longer (Sellers's edit distance).
    ///
    /// Rhythm and repeated notes are left out, since settings of one tune differ most in those.
    ///
    /// - Parameter key: What this line's pitches exceed the other's by, in the steps of a run.
    func unlikeness(to other: Line, key: Int) -> Float {
        let ours: [Int] = notes(transposedBy: 0)
        let theirs: [Int] = other.notes(transposedBy: key)
        let sought: ArraySlice<Int> = (ours.count < theirs.count ? ours : theirs).prefix(Self.comparedNotes)
        var edits: [Int] = Array(0...sought.count)
        var fewest: Int = sought.count
        for note in ours.count < theirs.count ? theirs : ours {
            var diagonal: Int = 0
            for index in sought.indices {
                let best: Int = min(diagonal + (sought[index] == note ? 0 : 1), min(edits[index], edits[index + 1]) + 1)
                diagonal = edits[index + 1]
                edits[index + 1] = best
            }
            fewest = min(fewest, edits[sought.count])
        }
        return Float(fewest) / Float(max(1, sought.count))
    }

    private func notes(transposedBy key: Int) -> [Int] {
        var notes: [Int] = []
        for run in runs.prefix(Self.searchedNotes) where Int(run.pitch) + key != notes.last {
            notes.append(Int(run.pitch) + key)
        }
        return notes
    }
}
