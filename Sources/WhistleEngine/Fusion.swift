import WhistleModel
import WhistleSignal
import WhistleSystem

/// Turns evidence into the probability that each answer is right.
///
/// Each piece of evidence gives odds against "none of these", whose logarithm is a weighted sum of its measures. An
/// answer's probability is its share of all the odds, so it falls with every rival. One such rival is that the item is
/// only a relative of a song which the library lacks. Weights.swift holds the weights.
package struct Fusion: Sendable {
    /// For each kind of evidence, a number for each of its measures.
    package typealias Measures = [String: [String: Float]]

    /// One way in which an answer may be right: by its strongest member of one kind of evidence.
    ///
    /// A sound is either a melody or a played record, so the odds of those add up. Words come beside it, so theirs multiply.
    package struct Hypothesis {
        let member: Answer.Member
        fileprivate let own: Measures
        fileprivate let words: Measures

        package var measures: Measures { own.merging(words) { first, _ in first } }

        /// The measures of its being only a relative. Those of kind "relative" weigh that against its being right.
        package var ofRelative: Measures? { doubts.map { own.merging($0) { first, _ in first } } }

        fileprivate var doubts: Measures? {
            member.evidence.doubts.isEmpty ? nil : ["relative": member.evidence.doubts]
        }
    }

    private typealias Weighed = (member: Answer.Member, odds: Double, oddsBySound: Double, oddsOfRelative: Double)

    /// The places among a matcher's answers that show what chance can do: past the right one, and one that is like it.
    private static let field: Range<Int> = 2..<10
    /// The answers that it takes to show how steeply chance falls off behind the field.
    fileprivate static let rear: Int = 20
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
        let weighed: [[Weighed]] = Self.hypotheses(of: answers).map { $0.map(weigh).sorted { $0.odds > $1.odds } }
        let none: Double = weighed.joined().reduce(1) { $0 + $1.oddsOfRelative }
        let totals: [Double] = weighed.map { $0.reduce(0) { $0 + $1.odds } }
        let bySound: [Double] = weighed.map { $0.reduce(0) { $0 + $1.oddsBySound } }
        let ranked: [Int] = answers.indices.filter { !answers[$0].isDecoy && totals[$0] > 0 }
            .sorted { totals[$0] > totals[$1] }
        var score: Double = 1
        let matches: [Match] = ranked.prefix(max(1, limit)).compactMap { index in
            let rivals: [Int] = answers.indices.filter { $0 == index || !answers[$0].isVersion(of: answers[index]) }
            func share(of odds: [Double]) -> Double { odds[index] / rivals.reduce(none) { $0 + odds[$1] } }
            score = min(score, share(of: totals))
            if !weighed[index][0].member.evidence.isSufficient || share(of: bySound) < tuned.words.leastBySound {
                score = min(score, Self.doubtfulScore)
            }
            return match(for: answers[index], weighed[index], score: score)
        }
        return Identification(
            isConfident: matches.first?.score ?? 0 >= threshold, matches: Array(matches.prefix(limit)))
    }

    /// The probability of each piece of evidence, when any number of them may be right.
    func probabilities(ofEach all: [Evidence]) -> [Double] {
        Self.measures(ofEach: all).map(odds).map { $0 / (1 + $0) }
    }

    /// They are no rivals, but the others still show what chance can do, and how well the query can be fitted.
    package static func measures(ofEach all: [Evidence]) -> [Measures] {
        let field: Float = min(field(among: all)["strength"] ?? 0, tuned.similar.strongestField)
        let best: Float = all.map(\.strength).max() ?? 0
        return all.map { evidence in
            var own: Measures = measures(of: evidence, against: [:])
            own[evidence.kind]?["field"] = field
            own[evidence.kind]?["behind"] = min(best - evidence.strength, tuned.similar.furthestBehind)
            return own
        }
    }

    /// For each answer, one for each kind of evidence that it has.
    package static func hypotheses(of answers: [Answer]) -> [[Hypothesis]] {
        let heard: [Evidence] = answers.flatMap { $0.members.map(\.evidence).firstOfEach(\.matcher) }.filter {
            $0.clue != .words
        }
        let fields: Measures = Dictionary(grouping: heard, by: \.matcher).mapValues(field(among:))
        return answers.map { answer in
            let words: [Evidence] = heard.isEmpty ? [] : answer.members.map(\.evidence).filter { $0.clue == .words }
            let leaders: [Answer.Member] = answer.members.filter { heard.isEmpty || $0.evidence.clue != .words }
            return leaders.firstOfEach(\.evidence.kind).map { leader in
                let kind: String = leader.evidence.kind
                let field: [String: Float] = fields[leader.evidence.matcher] ?? [:]
                var own: Measures = measures(of: leader.evidence, against: field)
                let second: Answer.Member? = leaders.lazy.filter { $0.evidence.kind == kind }.dropFirst().first
                own[kind]?["field"] = field["strength"]
                own[kind]?["spread"] = field["spread"]
                own[kind]?["support"] = second.map { max(0, $0.evidence.strength - (field["strength"] ?? 0)) }
                own[kind]?["nameless"] = answer.worth == .nothing ? 1 : nil
                var added: Measures = words.first.map { measures(of: $0, against: [:]) } ?? [:]
                let times: [Double] = words.first { $0.item == leader.evidence.item }?.times ?? []
                added["words"]?["timely"] =
                    times.contains { tuned.words.timely.contains($0 - leader.evidence.at) } ? 1 : 0
                return Hypothesis(member: leader, own: own, words: added)
            }
        }
    }

    private static func measures(of evidence: Evidence, against field: [String: Float]) -> Measures {
        var measures: [String: Float] = evidence.absolute
        measures["prior"] = 1
        measures["strength"] = evidence.strength - (field["strength"] ?? 0)
        for (name, value) in evidence.overField { measures[name] = value - (field[name] ?? 0) }
        return [evidence.kind: measures]
    }

    /// The mean of each relative measure over the field, and how far its strength is above that of the answers behind.
    private static func field(among leaders: [Evidence]) -> [String: Float] {
        let ranked: [Evidence] = leaders.sorted { $0.strength > $1.strength }
        let rivals: ArraySlice<Evidence> =
            ranked.count > field.lowerBound ? ranked[field.clamped(to: ranked.indices)] : ranked.suffix(1)
        let mean: Float = rivals.lazy.map(\.strength).mean
        var means: [String: Float] = ["strength": mean, "spread": mean - (ranked.prefix(rear).last?.strength ?? 0)]
        for rival in rivals {
            for (name, value) in rival.overField { means[name, default: 0] += value / Float(rivals.count) }
        }
        return means
    }

    private func weigh(_ hypothesis: Hypothesis) -> Weighed {
        let bySound: Double = odds(of: hypothesis.own)
        let ofRelative: Double = bySound * (hypothesis.doubts.map(odds) ?? 0)
        return (hypothesis.member, bySound * odds(of: hypothesis.words), bySound, ofRelative)
    }

    private func odds(of measures: Measures) -> Double {
        var sum: Double = 0
        for (kind, own) in measures {
            guard let weights = weights[kind] else { return 0 }
            for (name, value) in own { sum += Double(value) * Double(weights[name] ?? 0) }
        }
        return sum.isNaN ? 0 : Double.exp(min(sum, 600))
    }

    /// An answer's row, under its best-known name. `hypotheses` are likeliest first.
    private func match(for answer: Answer, _ hypotheses: [Weighed], score: Double) -> Match? {
        let words: Evidence? = answer.members.first { $0.evidence.clue == .words }?.evidence
        let best: Double = hypotheses[0].odds
        let clues: [Clue] = hypotheses.filter { $0.odds >= min(1, best) }.map(\.member.evidence.clue)
        let scored: [(member: Answer.Member, score: Double)] = hypotheses.flatMap {
            hypothesis -> [(member: Answer.Member, score: Double)] in
            let leader: Evidence = hypothesis.member.evidence
            let own: Double = score * hypothesis.odds / best
            let weight: Float = max(0, weights[leader.kind]?["strength"] ?? 0)
            return answer.members.filter { $0.evidence.kind == leader.kind }.map { member in
                let behind = Double(weight * (leader.strength - member.evidence.strength))
                return (member, own * Double.exp(-behind))
            }
        }.firstOfEach(\.member.evidence.item)
        // A record that was recognised is that very song, however well a written tune fits too.
        let records: [Answer.Member] = answer.members.filter { $0.evidence.clue == .recording }
        let shown: Answer.Member = (clues.contains(.recording) ? records : scored.map(\.member)).bestKnown
        var match = Match(shown, score: score)
        match?.by = Clue.allCases.filter { clues.contains($0) || $0 == words?.clue }
        match?.line = words?.line
        match?.others = scored.filter { $0.member.evidence.item != shown.evidence.item }.compactMap(Match.init)
        return match
    }
}

extension Match {
    package var item: Item? { songID.map(Item.song) ?? tuneID.map(Item.tune) ?? whistleID.map(Item.whistle) }

    fileprivate init?(_ member: Answer.Member, score: Double) {
        guard let item = member.evidence.item else { return nil }
        self.init(title: member.name.title, artist: member.name.artist, score: score, at: member.evidence.at)
        by = [member.evidence.clue]
        switch item {
        case .song(let id): songID = id
        case .tune(let id): tuneID = id
        case .whistle(let id): whistleID = id
        }
    }
}

extension Array {
    /// Without the decoys that are too far down to show what chance does, so that they take no item's place.
    func withFewDecoys(_ item: (Element) -> Item?) -> [Element] {
        var decoys: Int = 0
        return filter { element in
            if item(element) == nil { decoys += 1 }
            return item(element) != nil || decoys <= Fusion.rear
        }
    }

    /// The first element with each key, in order.
    func firstOfEach<Key: Hashable>(_ key: (Element) -> Key) -> [Element] {
        guard count > 1 else { return self }
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}
