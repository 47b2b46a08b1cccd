import WhistleModel
import WhistleSignal
import WhistleSystem

/// Compares a melody with written tunes and with whistles, in any key and tempo and from anywhere in them.
struct TuneMatcher: Matcher {
    /// The rest fit no better than chance.
    private static let mostProposals: Int = 48
    /// So many ticks are a tune's opening, where related tunes are most alike.
    private static let openingTicks: Int = 12
    private static let signsOfRelative: Set<String> = ["opening", "fewOpeningNotes", "startsEarly", "overhang"]

    private let melody: Melody
    private let query: Query
    private let lines: LineLibrary
    /// The first is what chance is judged from.
    private let collections: [LineCollection]
    private var matches: [LineMatch] = []

    init?(for query: Query, in library: any Library) throws {
        guard let melody = query.melody, !library.lines.isEmpty else { return nil }
        self.melody = melody
        self.query = query
        lines = library.lines
        collections = [Decoys.rivals(for: lines.tunes), lines.tunes, lines.whistles].compactMap { $0 }
        matches = try search(collections).withFewDecoys(\.item)
        if query.purpose != .similar { matches = Array(matches.prefix(Self.mostProposals)) }
    }

    var proposals: [Item] { matches.compactMap(\.item) }

    func evidence(on items: [Item]) throws -> [Evidence] {
        var all: [LineMatch] = try (matches + matches(among: Set(items).subtracting(proposals)))
        all.sort { $0.strength > $1.strength }
        // Either of two tunes in one recording is as much its answer as the other.
        for index in all.indices.dropFirst() where all[index].isSecondTune(beside: all[0]) {
            all[index].strength = all[0].strength
        }
        let seconds: Float = melody.sungSeconds
        let steps: Int = collections.reduce(0) { $0 + $1.stepCount }
        return all.sorted { $0.strength > $1.strength }.compactMap { evidence(of: $0, seconds: seconds, steps: steps) }
    }

    /// The best match of each item and decoy, strongest first.
    private func search(_ collections: [LineCollection]) throws -> [LineMatch] {
        let search = LineSearch(query: melody, collections: collections.filter { !$0.isEmpty }, excluding: query.origin)
        let found: [LineMatch] =
            switch query.purpose {
            case .identify: try search.matches()
            case .hint: try search.matches(.quick)
            case .similar: try search.similarMatches()
            case .neighbours: try search.matches(.neighbours)
            }
        return found.firstOfEach { SIMD2($0.fits[0].source.owner, Int64($0.fits[0].source.kind.rawValue)) }
    }

    /// Searches again, with other matchers' items in a collection so small that they reach the last stage.
    private func matches(among items: Set<Item>) throws -> [LineMatch] {
        var tunes: Set<Int64> = []
        var whistles: Set<Int64> = []
        for item in items {
            if case .tune(let id) = item { tunes.insert(id.rawValue) }
            if case .whistle(let id) = item { whistles.insert(id.rawValue) }
        }
        guard !tunes.isEmpty || !whistles.isEmpty else { return [] }
        return try search([collections[0], lines.tunes.keeping(tunes), lines.whistles.keeping(whistles)])
            .filter { $0.item.map(items.contains) ?? false }
    }

    private func evidence(of match: LineMatch, seconds: Float, steps: Int) -> Evidence? {
        guard let fit = match.best else { return nil }
        let isAmongMemos: Bool = [.similar, .neighbours].contains(query.purpose)
        let kind: String = match.isWritten ? "tune" : isAmongMemos ? "memo" : "whistle"
        var evidence = Evidence(item: match.item, matcher: "tunes", kind: kind, strength: match.strength)
        let alignment: Alignment = fit.alignment
        let rowCount = Float(fit.segment.fineRows.count)
        let isOpening: Bool = alignment.ticks.lowerBound < Self.openingTicks
        let fewness = Float.log(
            tuned.tunes.tellingNotes.upperBound / alignment.noteCount.clamped(to: tuned.tunes.tellingNotes))
        let size = Float.log(Float(steps) / tuned.tunes.usualSteps)
        let length = Float.log(seconds.clamped(to: tuned.tunes.seconds) / tuned.usualSeconds)
        evidence.overField = ["lasting": match.strength * length, "amongMany": match.strength * size]
        evidence.absolute = [
            "opening": isOpening ? 1 : 0,
            "fewNotes": fewness,
            "fewOpeningNotes": isOpening ? fewness : 0,
            "startsEarly": Float(alignment.rows.lowerBound) > tuned.tunes.earlyStart * rowCount ? 1 : 0,
            "overhang": min(1, (1 - alignment.overlap) / tuned.tunes.fullOverhang),
            "size": size,
            "seconds": length,
            "offTempo": min(abs(Float.log(fit.tempo)), tuned.tunes.strangeTempo),
        ].merging(Rendition(alignment, of: fit.segment).measures) { own, _ in own }
        if match.isWritten {
            evidence.doubts = evidence.absolute.filter { Self.signsOfRelative.contains($0.key) }
            evidence.doubts["prior"] = 1
            evidence.doubts["openingAmongMany"] = isOpening ? min(size, tuned.tunes.largestSize) : 0
        } else if !isAmongMemos {
            // The fewer a circle has solved, the likelier is each.
            evidence.absolute["whistles"] = Float.log(
                Float(lines.whistles.lineCount).clamped(to: tuned.tunes.whistles) / 50)
        }
        evidence.isSufficient = melody.isSubstantial
        evidence.at = match.opening?.start ?? 0
        evidence.passage = .line(match)
        return evidence
    }
}

extension LineMatch {
    /// Whether it fits a segment far better than `best` does.
    fileprivate func isSecondTune(beside best: LineMatch) -> Bool {
        guard let fit = self.best, fit.strength >= tuned.tunes.secondTuneLead else { return false }
        let middle: Int = fit.frames.lowerBound + fit.frames.count / 2
        return best.fits.allSatisfy { own in
            !own.frames.contains(middle) || fit.strength - own.strength >= tuned.tunes.secondTuneLead
        }
    }
}
