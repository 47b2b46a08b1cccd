/// The songs that a melody may be.
package struct SongRanking: Sendable {
    /// One song, by its best-fitting recording.
    package struct Row: Sendable {
        package let id: Int64
        /// On the scale of written tunes: about 0.1 for the best chance fit, and 0.4 or more for a good match.
        package let strength: Float
        /// Seconds into the recording at which the match begins.
        package let at: Double
    }

    /// The places in a ranking that show what chance can do: past the right song, and one that resembles it.
    private static let field: Range<Int> = 2..<10
    /// These turn a lead over the field into a strength. With them, the best chance fit and the usual right answer are
    /// as strong among a hundred songs as among two thousand written tunes.
    private static let leadOfNoStrength: Float = 1.5
    private static let strengthPerLead: Float = 0.08
    /// The mean of the leads over the next song and over the field that makes a match confident, for `usualSeconds`
    /// of singing. Of queries whose song is missing, about one in fifty finds such a lead.
    private static let confidentLead: Float = 6.3
    private static let usualSeconds: Float = 6

    /// Best first.
    package let rows: [Row]
    /// Whether the first is far enough ahead of every other song to be trusted.
    package let isConfident: Bool

    init(_ finalists: [Finalist], for hums: [Hum], isSubstantial: Bool) {
        let fitted: [Finalist] = finalists.filter { !$0.fits.allSatisfy(\.isEmpty) }
        let chance: [Float] = hums.indices.map { part in
            Self.level(
                ofField: Self.best(of: fitted, forEach: \.work) { $0.fits[part].map(\.score).max() }.map(\.score))
        }
        let ranked: [(finalist: Finalist, score: Float)] = Self.best(of: fitted, forEach: \.work) {
            $0.score(above: chance)
        }
        let level: Float = Self.level(ofField: ranked.map(\.score))
        // A short hum fits by chance more easily, and its scores vary more.
        let seconds: Float = hums.reduce(0) { $0 + $1.sungSeconds } / Float(max(1, hums.count))
        let trust: Float = (seconds / Self.usualSeconds).squareRoot()
        let versions: [(finalist: Finalist, score: Float)] = Self.best(of: fitted, forEach: \.version) {
            $0.score(above: chance)
        }
        rows = versions.compactMap { finalist, score in
            let strength: Float = ((score - level) * trust - Self.leadOfNoStrength) * Self.strengthPerLead
            return finalist.id.map { Row(id: $0, strength: strength, at: finalist.start(of: hums, chance: chance)) }
        }
        let canBeJudged: Bool = isSubstantial && ranked.count > Self.field.lowerBound && ranked[0].finalist.id != nil
        isConfident = canBeJudged && (ranked[0].score - (ranked[1].score + level) / 2) * trust >= Self.confidentLead
    }

    /// Best first. Finalists without a score are left out.
    private static func best(
        of finalists: [Finalist], forEach key: (Finalist) -> String, by score: (Finalist) -> Float?
    )
        -> [(finalist: Finalist, score: Float)]
    {
        let scored: [(finalist: Finalist, score: Float)] = finalists.compactMap { finalist in
            score(finalist).map { (finalist, $0) }
        }
        var seen: Set<String> = []
        return scored.sorted { $0.score > $1.score }.filter { seen.insert(key($0.finalist)).inserted }
    }

    private static func level(ofField scores: [Float]) -> Float {
        let field: ArraySlice<Float> = scores[Self.field.clamped(to: scores.indices)]
        return field.isEmpty ? scores.last ?? 0 : field.reduce(0, +) / Float(field.count)
    }
}
