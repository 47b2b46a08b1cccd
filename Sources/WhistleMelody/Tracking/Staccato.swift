/// Finds a tune that is sung as "da da da". Its many breaks are like talk's, but each syllable keeps one pitch.
enum Staccato {
    /// Frames of a syllable, and the mean semitones by which a level one strays from its middle pitch.
    private static let syllableLengths: ClosedRange<Int> = 2...8
    private static let largestSpread: Float = 0.35
    /// Of the sound of so many runs in a row, this share must be level syllables. In 366 clips of speech it was at
    /// most 0.51.
    private static let runsInRow: Int = 12
    private static let leastShare: Float = 0.7

    /// The frames that are sung so. They may overlap. `runs` are the unbroken stretches of `pitches`.
    static func stretches(of runs: [Range<Int>], in pitches: [Float?]) -> [Range<Int>] {
        let level: [Int] = runs.map { isLevelSyllable(pitches[$0].compactMap { $0 }) ? $0.count : 0 }
        return runs.indices.dropLast(runsInRow - 1).compactMap { first in
            let row: Range<Int> = first..<first + runsInRow
            let sound: Int = runs[row].reduce(0) { $0 + $1.count }
            guard Float(level[row].reduce(0, +)) >= leastShare * Float(sound) else { return nil }
            return runs[first].lowerBound..<runs[row.upperBound - 1].upperBound
        }
    }

    private static func isLevelSyllable(_ pitches: [Float]) -> Bool {
        guard syllableLengths.contains(pitches.count), let middle = pitches.median else { return false }
        return pitches.reduce(0) { $0 + abs($1 - middle) } < largestSpread * Float(pitches.count)
    }
}
