/// Finds a tune that is sung as "da da da". Its many breaks are like talk's, but each syllable keeps one pitch.
enum Staccato {
    /// Frames of a syllable, and the mean semitones by which a level one strays from its middle pitch.
    private static let syllableLengths: ClosedRange<Int> = 2...8
    private static let largestSpread: Float = 0.35
    /// Of the sound of so many runs in a row, this share must be level syllables.
    private static let runsInRow: Int = 12
    private static let leastShare: Float = 0.7
    /// Semitones that those syllables span at least. A flat speaker's are level too, but all near one pitch.
    private static let narrowestRange: Float = 4.5

    /// The frames that are sung so. They may overlap. `runs` are the unbroken stretches of `pitches`.
    static func stretches(of runs: [Range<Int>], in pitches: [Float?]) -> [Range<Int>] {
        let levels: [Float?] = runs.map { level(ofSyllable: pitches[$0].compactMap { $0 }) }
        return runs.indices.dropLast(runsInRow - 1).compactMap { first in
            let row: Range<Int> = first..<first + runsInRow
            let sound: Int = runs[row].reduce(0) { $0 + $1.count }
            let levelSound: Int = row.reduce(0) { $0 + (levels[$1] == nil ? 0 : runs[$1].count) }
            let notes: [Float] = levels[row].compactMap { $0 }
            let range: Float = (notes.max() ?? 0) - (notes.min() ?? 0)
            guard Float(levelSound) >= leastShare * Float(sound), range >= narrowestRange else { return nil }
            return runs[first].lowerBound..<runs[row.upperBound - 1].upperBound
        }
    }

    /// Nil unless the pitches are a syllable that keeps one.
    private static func level(ofSyllable pitches: [Float]) -> Float? {
        guard syllableLengths.contains(pitches.count), let middle = pitches.median else { return nil }
        return pitches.reduce(0) { $0 + abs($1 - middle) } < largestSpread * Float(pitches.count) ? middle : nil
    }
}
