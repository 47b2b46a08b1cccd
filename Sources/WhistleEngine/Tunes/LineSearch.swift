import WhistleModel
import WhistleSystem

/// Finds the lines of some collections that fit one query.
struct LineSearch {
    /// One way to read a query.
    struct Reading {
        /// Above 1, the query is taken to be faster than it seems.
        var tempo: Double
        /// What a fit must make up for, since each further reading gives chance another try.
        var handicap: Float
        var effort: SegmentSearch.Effort

        static let plain: Reading = Reading(
            tempo: 1, handicap: 0,
            effort: .init(mostFineSteps: .max, mostHits: 1_200, mostFinalists: 150, stopsAtClearFit: true))
        static let faster: Reading = Reading(
            tempo: tuned.lineSearch.fasterTempo, handicap: tuned.lineSearch.secondHandicap, effort: secondEffort)
        static let slower: Reading = Reading(
            tempo: tuned.lineSearch.slowerTempo, handicap: tuned.lineSearch.secondHandicap, effort: secondEffort)
        /// Another tempo wins only by a clear fit, which the scan ranks high.
        private static let secondEffort: SegmentSearch.Effort = .init(
            mostFineSteps: SegmentSearch.largeCollection, mostHits: 96, mostFinalists: 24, chanceRank: 14)
        /// Finds a clear match, at a fifth of the cost in a large library.
        static let quick: Reading = Reading(
            tempo: 1, handicap: 0,
            effort: .init(mostFineSteps: SegmentSearch.largeCollection, mostHits: 150, mostFinalists: 56))
        /// For the whistles that are like one, and for the nearest few to each of a whole pile.
        static let similar: Reading = Reading(
            tempo: 1, handicap: 0, effort: .init(mostFineSteps: .max, mostHits: 400, mostFinalists: 100, chanceRank: 12)
        )
        static let neighbours: Reading = Reading(
            tempo: 1, handicap: 0, effort: .init(mostFineSteps: .max, mostHits: 30, mostFinalists: 12, chanceRank: 12))
    }

    /// A coarse scan misses most of the best chance fits, so chance is judged from this earlier place.
    private static let coarseChanceRank: Int = 5

    let query: Melody
    let collections: [LineCollection]
    let excluding: Whistle.ID?

    /// The matches of as many readings as it takes, strongest first. An item may come once for each.
    func matches() throws -> [LineMatch] {
        var ranked: [LineMatch] = try matches(.plain)
        func add(_ reading: Reading) throws {
            ranked = try (ranked + matches(reading)).sorted { $0.strength > $1.strength }
        }
        var isConvincing: Bool { ranked.first?.strength ?? 0 >= tuned.lineSearch.convincingStrength }
        // The few notes of a slow query fit some tune at any tempo, so a good fit proves nothing.
        if !isConvincing || Contour(query.frames[...]).isSlow { try add(.slower) }
        if !isConvincing { try add(.faster) }
        return ranked
    }

    /// The same at all three tempos. A long memo has one pace for all its tunes, and one match says nothing of others.
    func similarMatches() throws -> [LineMatch] {
        try [Reading.similar, .slower, .faster].flatMap {
            try matches(Reading(tempo: $0.tempo, handicap: $0.handicap, effort: Reading.similar.effort))
        }.sorted { $0.strength > $1.strength }
    }

    /// A match for every finalist of one reading, strongest first.
    func matches(_ reading: Reading) throws -> [LineMatch] {
        let segments: [Segment] = Segment.segments(of: query, tempo: reading.tempo)
        var ranked: [LineMatch] = LineMatch.gather(
            from: try segments.map { ($0, try finalists(of: SegmentSearch(segment: $0, effort: reading.effort))) },
            chanceRank: isCoarse(reading) ? Self.coarseChanceRank : reading.effort.chanceRank)
        for index in ranked.indices {
            ranked[index].strength -= reading.handicap
        }
        return ranked
    }

    /// Whether any collection is too large for a reading to scan in full.
    func isCoarse(_ reading: Reading) -> Bool { collections.contains { $0.stepCount > reading.effort.mostFineSteps } }

    private func finalists(of search: SegmentSearch) throws -> [Candidate] {
        try Checkpoint.pass()
        return try collections.flatMap { collection in
            try search.finalists(in: collection, excluding: collection.kind == .whistle ? excluding?.rawValue : nil)
        }
    }
}
