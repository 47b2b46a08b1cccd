import WhistleModel
import WhistleSignal
import WhistleSystem

/// Turns evidence into the probability that each answer is right.
///
/// Each piece of evidence gives odds against "none of these", whose logarithm is a weighted sum of its measures. An
/// answer's probability is its share of all the odds, so it falls with every rival. Weights.swift holds the weights.
package struct Fusion: Sendable {
    /// For each kind of evidence, a number for each of its measures.
    package typealias Measures = [String: [String: Float]]

    /// The places among a matcher's answers that show what chance can do: past the right one, and one that is like it.
    private static let field: Range<Int> = 2..<10
    /// The most that an answer can score on evidence that is not sufficient.
    private static let doubtfulScore: Double = 0.5

    package var weights: Measures
    /// The score from which an answer is confident.
    package var threshold: Double

    package init(threshold: Double, weights: Measures) {
        self.threshold = threshold
        self.weights = weights
    }

    package func identification(of answers: [Answer], limit: Int) -> Identification {
        let weighed: [[(member: Answer.Member, odds: Double)]] = Self.hypotheses(of: answers).map { hypotheses in
            hypotheses.map { ($0.member, odds(of: $0.measures)) }.sorted { $0.1 > $1.1 }
        }
        let totals: [Double] = weighed.map { $0.reduce(0) { $0 + $1.odds } }
        let ranked: [Int] = answers.indices.filter { !answers[$0].isDecoy }.sorted { totals[$0] > totals[$1] }
        var ceiling: Double = 1
        let matches: [Match] = ranked.prefix(max(1, limit)).compactMap { index in
            let rivals: [Int] = answers.indices.filter { $0 == index || !answers[$0].isVersion(of: answers[index]) }
            if weighed[index].first?.member.evidence.isSufficient != true { ceiling = min(ceiling, Self.doubtfulScore) }
            ceiling = min(ceiling, totals[index] / rivals.reduce(1) { $0 + totals[$1] })
            return Match(answers[index], leaders: weighed[index].map(\.member), score: ceiling, by: self)
        }
        return Identification(isConfident: matches.first?.score ?? 0 >= threshold, matches: Array(matches.prefix(limit)))
    }

    /// The probability of a piece of evidence that has no rivals.
    package func probability(of evidence: Evidence) -> Double {
        let odds: Double = odds(of: Self.measures(of: evidence, against: [:]))
        return odds / (1 + odds)
    }

    /// For each answer, its strongest member of each kind of evidence, with all that the weights apply to.
    package static func hypotheses(of answers: [Answer]) -> [[(member: Answer.Member, measures: Measures)]] {
        let fields: Measures = Dictionary(
            grouping: answers.flatMap { $0.members.map(\.evidence).firstOfEach(\.matcher) }, by: \.matcher
        ).mapValues(field(among:))
        return answers.map { answer in
            answer.members.firstOfEach(\.evidence.kind).map { leader in
                let kind: String = leader.evidence.kind
                let field: [String: Float] = fields[leader.evidence.matcher] ?? [:]
                var measures: Measures = measures(of: leader.evidence, against: field)
                let second: Answer.Member? = answer.members.lazy.filter { $0.evidence.kind == kind }.dropFirst().first
                let level: Float = field["strength"] ?? 0
                measures[kind]?["field"] = level
                measures[kind]?["support"] = second.map { max(0, $0.evidence.strength - level) }
                measures[kind]?["nameless"] = answer.worth == .nothing ? 1 : nil
                return (leader, measures)
            }
        }
    }

    package static func measures(of evidence: Evidence, against field: [String: Float]) -> Measures {
        var measures: [String: Float] = evidence.absolute
        measures["prior"] = 1
        measures["strength"] = evidence.strength - (field["strength"] ?? 0)
        for (name, value) in evidence.relative { measures[name] = value - (field[name] ?? 0) }
        return [evidence.kind: measures]
    }

    /// The mean of each relative measure over the field.
    private static func field(among leaders: [Evidence]) -> [String: Float] {
        let ranked: [Evidence] = leaders.sorted { $0.strength > $1.strength }
        let rivals: ArraySlice<Evidence> =
            ranked.count > field.lowerBound ? ranked[field.clamped(to: ranked.indices)] : ranked.suffix(1)
        var means: [String: Float] = ["strength": rivals.lazy.map(\.strength).mean]
        for rival in rivals {
            for (name, value) in rival.relative { means[name, default: 0] += value / Float(rivals.count) }
        }
        return means
    }

    private func odds(of measures: Measures) -> Double {
        var sum: Double = 0
        for (kind, own) in measures {
            guard let weights = weights[kind] else { return 0 }
            for (name, value) in own { sum += Double(value) * Double(weights[name] ?? 0) }
        }
        return sum.isNaN ? 0 : Double.exp(min(sum, 600))
    }
}

extension Match {
    package var item: Item? { songID.map(Item.song) ?? tuneID.map(Item.tune) ?? whistleID.map(Item.whistle) }

    /// An answer's row, under its best-known name. `leaders` are its likeliest members.
    fileprivate init?(_ answer: Answer, leaders: [Answer.Member], score: Double, by fusion: Fusion) {
        let members: [Answer.Member] = leaders.flatMap { leader in
            answer.members.filter { $0.evidence.kind == leader.evidence.kind }
        }.firstOfEach(\.evidence.item)
        guard !members.isEmpty, case let shown = members.bestKnown else { return nil }
        self.init(shown, score: score)
        others = members.filter { $0.evidence.item != shown.evidence.item }.compactMap { other in
            let kind: String = other.evidence.kind
            let behind: Float = (leaders.first { $0.evidence.kind == kind }?.evidence.strength ?? 0) - other.evidence.strength
            let weight: Float = max(0, fusion.weights[kind]?["strength"] ?? 0)
            return Match(other, score: score * Double.exp(-Double(weight * behind)))
        }
    }

    private init?(_ member: Answer.Member, score: Double) {
        guard let item = member.evidence.item else { return nil }
        self.init(title: member.name.title, artist: member.name.artist, score: score, at: member.evidence.at)
        switch item {
        case .song(let id): songID = id
        case .tune(let id): tuneID = id
        case .whistle(let id): whistleID = id
        }
    }
}

extension Array {
    /// The first element with each key, in order.
    func firstOfEach<Key: Hashable>(_ key: (Element) -> Key) -> [Element] {
        guard count > 1 else { return self }
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}
