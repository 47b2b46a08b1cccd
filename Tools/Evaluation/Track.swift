import WhistleEngine
import WhistleModel
import WhistleSignal

/// One query, what the matchers found for it, and which of that is right.
struct Trial: Codable {
    let file: String
    /// Empty if the library lacks it.
    let song: String
    /// Seconds into the song at which the query begins, if that is known.
    let place: Double?
    /// Whether it asks for `similar`, where each whistle is judged by itself.
    var isAmongMemos: Bool = false
    /// None if nothing was heard.
    var answers: [Answer] = []
    var right: Set<Item> = []
    var milliseconds: Double = 0
    /// Only a trial of hearing has one, and it has no answers.
    var voice: Voice?

    var evidence: [Evidence] { answers.flatMap(\.members).map(\.evidence) }

    func isRight(_ answer: Answer) -> Bool { answer.members.contains { $0.evidence.item.map(right.contains) ?? false } }

    /// The same query, had the library lacked its song.
    var withoutItsSong: Trial {
        var absent: Trial = self
        absent.answers.removeAll(where: isRight)
        absent.right = []
        return absent
    }

    /// How it ends under some weights.
    func outcome(by fusion: Fusion) -> Outcome {
        guard !isAmongMemos else {
            let ranked: [SimilarWhistles.Entry] = fusion.entries(for: evidence).sorted { $0.score > $1.score }
            return Outcome(
                trial: self, rank: ranked.firstIndex { right.contains(.whistle($0.whistleID)) },
                score: ranked.first?.score ?? 0, isSure: !Engine.listed(among: ranked).isEmpty, at: ranked.first?.at)
        }
        let found: Identification = fusion.identification(of: answers, limit: .max)
        let rank: Int? = found.matches.firstIndex {
            ([$0] + $0.others).contains { $0.item.map(right.contains) ?? false }
        }
        let first: Match? = found.matches.first
        return Outcome(trial: self, rank: rank, score: first?.score ?? 0, isSure: found.isConfident, at: first?.at)
    }
}

/// A voice that is known to sing or to talk.
struct Voice: Codable {
    let isSinging: Bool
    /// By the weights that were compiled in when it was heard.
    let hasMelody: Bool
    let pieces: [[String: Float]]

    /// Whether its pieces together are likelier to be song than talk.
    func seemsSung(by fusion: Fusion) -> Bool {
        pieces.joined().reduce(0) { $0 + $1.value * (fusion.weights[Singing.kind]?[$1.key] ?? 0) } > 0
    }
}

struct Outcome {
    let trial: Trial
    /// From 0; nil if no matcher kept the song.
    let rank: Int?
    /// Of the first match.
    let score: Double
    let isSure: Bool
    let at: Double?

    /// The stage that lost it; nil if it is as it should be.
    var loss: String? {
        if isSure { return rank == 0 ? nil : "fusion: sure of another" }
        if trial.song.isEmpty { return nil }
        if trial.answers.isEmpty { return "hearing: nothing heard" }
        guard let rank else { return "matchers: not among the finalists" }
        return rank > 0 ? "fusion: in place \(rank + 1)" : "confidence: first, with \(score)"
    }
}

/// Queries that are reported together.
struct Track {
    let name: String
    let trials: [Trial]

    /// `fusion` gives the weights to judge a trial by.
    func report(listingMisses: Bool, fusion: (Trial) -> Fusion) -> [String] {
        let heading: String = name + String(repeating: " ", count: max(1, 28 - name.count)) + "n=\(trials.count)"
        guard trials.first?.voice == nil else {
            let sung: String = trials.share { $0.voice?.seemsSung(by: fusion($0)) == true }
            return ["\(heading) seems_sung=\(sung) melody=\(trials.share { $0.voice?.hasMelody == true })"]
        }
        let outcomes: [Outcome] = trials.map { $0.outcome(by: fusion($0)) }
        let placed: [Outcome] = outcomes.filter { $0.rank == 0 && $0.trial.place != nil }
        var shares: [(name: String, share: String)] = [
            ("top1", outcomes.share { $0.rank == 0 }),
            ("top10", outcomes.share { $0.rank ?? .max < 10 }),
            ("sure_right", outcomes.share { $0.isSure && $0.rank == 0 }),
            ("sure_wrong", outcomes.share { $0.isSure && $0.rank != 0 }),
            ("kept", outcomes.share { $0.rank != nil }),
        ]
        if !placed.isEmpty {
            shares.append(("placed", placed.share { abs(($0.at ?? 0) - ($0.trial.place ?? 0)) <= 1 }))
        }
        let time: Double = trials.map(\.milliseconds).median?.rounded(places: 1) ?? 0
        let line: String = "\(heading) \(shares.map { "\($0)=\($1)" }.joined(separator: " ")) cpu_ms=\(time)"
        let misses: [String] = outcomes.compactMap { outcome in
            outcome.loss.map { "    \(outcome.trial.file)\t\(outcome.trial.song)\t\($0)" }
        }
        return [line] + (listingMisses ? misses : [])
    }
}

extension Array {
    /// To three places.
    func share(where holds: (Element) -> Bool) -> String {
        let thousandths: Int = (1000 * count(where: holds) + count / 2) / Swift.max(1, count)
        return "\(thousandths / 1000).\(String(1000 + thousandths % 1000).dropFirst())"
    }
}
