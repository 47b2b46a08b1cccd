import WhistleEngine
import WhistleModel
import WhistleSystem

/// Finds the weights under which the right answers are likeliest, and the score from which an answer is sure.
struct Fitting {
    private struct Weight: Hashable, Comparable {
        let kind: String
        let measure: String

        static func < (a: Weight, b: Weight) -> Bool { (a.kind, a.measure) < (b.kind, b.measure) }
    }

    /// Rivals, of which some may be right.
    private struct Contest<Measures: Sendable> {
        let rivals: [(measures: Measures, isRight: Bool)]
        /// If not, then "none of these" is right, and so are the relatives.
        let hasAnswer: Bool
        var fold: Int = 0
        var importance: Double = 1
    }

    /// The same, with each measure by the place of its weight.
    private typealias PlacedContest = Contest<[(place: Int, value: Double)]>

    /// Songs are dealt into so many parts, each of which is judged by the weights that the others give.
    static let folds: Int = 5
    /// What a query counts for when its song is taken out of the library, as many people's songs are.
    private static let absentShare: Double = 0.25
    /// Large libraries hold many songs under other names, so a label that the evidence flatly contradicts has little say.
    private static let mislabelled: Double = 0.01
    /// The pull of each weight toward nothing, for a measure of unit size where it applies.
    private static let shrinkage: Double = 1
    /// Of held-out queries whose song is missing, this share may get a sure answer.
    private static let allowedFalseAlarms: Double = 0.03
    private static let lowestThreshold: Double = 0.93
    private static let rounds: Int = 600

    private let tracks: [Track]
    private let weights: [Weight]
    private let contests: [PlacedContest]

    init(_ tracks: [Track]) {
        var all: [Contest<Fusion.Measures>] = []
        for track in tracks {
            // Tracks count alike, since the large ones have no more songs than the small, unless one is very small.
            let importance: Double = 100 / Double(max(60, track.trials.count))
            for trial in track.trials {
                let variants: [(Trial, Double)] =
                    trial.right.isEmpty ? [(trial, 1)] : [(trial, 1), (trial.withoutItsSong, Self.absentShare)]
                for (variant, share) in variants {
                    for var contest in Self.contests(in: variant) {
                        (contest.fold, contest.importance) = (Self.fold(of: trial), importance * share)
                        all.append(contest)
                    }
                }
            }
        }
        func weights(of measures: Fusion.Measures) -> [(Weight, Float)] {
            measures.flatMap { kind, own in own.map { (Weight(kind: kind, measure: $0), $1) } }.sorted { $0.0 < $1.0 }
        }
        self.tracks = tracks
        self.weights = Set(all.lazy.flatMap(\.rivals).flatMap { weights(of: $0.measures).map(\.0) }).sorted()
        let places = Dictionary(uniqueKeysWithValues: zip(self.weights, 0...))
        contests = all.map { contest in
            PlacedContest(
                rivals: contest.rivals.map { (weights(of: $0).map { (places[$0] ?? 0, Double($1)) }, $1) },
                hasAnswer: contest.hasAnswer, fold: contest.fold, importance: contest.importance)
        }
    }

    /// All queries of one song are in one fold, whatever their track.
    static func fold(of trial: Trial) -> Int {
        Int(SHA256.hash(Array((trial.song.isEmpty ? trial.file : trial.song).utf8))[0]) % folds
    }

    /// The fusion of all the songs, and for each fold that of the others. A kind that no track has keeps its weights.
    func run() -> (whole: Fusion, heldOut: [Fusion]) {
        var fusions: [Fusion] = Array(0...Self.folds).flatMapInBatches(of: 1, perCore: 1) { [contests, weights] folds in
            folds.map { fold in
                let fitted: [Double] = Self.fit(contests.filter { $0.fold != fold }, count: weights.count)
                let named: Fusion.Measures = zip(weights, fitted).reduce(into: [:]) {
                    $0[$1.0.kind, default: [:]][$1.0.measure] = Float($1.1.rounded(places: 3))
                }
                return Fusion(threshold: 1, weights: named.merging(Fusion.fitted.weights) { own, _ in own })
            }
        }
        let alarms: [Double] = tracks.flatMap(\.trials).filter { !$0.isAmongMemos && !$0.answers.isEmpty }
            .map { $0.withoutItsSong.outcome(by: fusions[Self.fold(of: $0)]).score }.sorted(by: >)
        let allowed: Double = alarms.dropFirst(Int(Self.allowedFalseAlarms * Double(alarms.count))).first ?? 0
        for index in fusions.indices {
            fusions[index].threshold = max(Self.lowestThreshold, allowed.rounded(places: 2))
        }
        return (fusions.removeLast(), fusions)
    }

    private static func contests(in trial: Trial) -> [Contest<Fusion.Measures>] {
        if let voice = trial.voice {
            return voice.pieces.map {
                Contest(rivals: [([Singing.kind: $0], voice.isSinging)], hasAnswer: voice.isSinging)
            }
        }
        guard !trial.isAmongMemos else {
            return zip(trial.evidence, Fusion.measures(ofEach: trial.evidence)).compactMap { evidence, measures in
                evidence.item.map(trial.right.contains).map { Contest(rivals: [(measures, $0)], hasAnswer: $0) }
            }
        }
        let hypotheses: [[Fusion.Hypothesis]] = Fusion.hypotheses(of: trial.answers)
        let answers: [(measures: Fusion.Measures, isRight: Bool)] = zip(trial.answers, hypotheses).flatMap {
            answer, own in own.map { ($0.measures, trial.isRight(answer)) }
        }
        let hasAnswer: Bool = answers.contains(where: \.isRight)
        let relatives: [Fusion.Measures] = hypotheses.joined().compactMap(\.ofRelative)
        return [Contest(rivals: answers + relatives.map { ($0, !hasAnswer) }, hasAnswer: hasAnswer)]
    }

    /// The method of Broyden, Fletcher, Goldfarb and Shanno, with each step halved until it gains.
    private static func fit(_ contests: [PlacedContest], count: Int) -> [Double] {
        var squares: [(sum: Double, count: Double)] = Array(repeating: (1e-3, 1), count: count)
        for (place, value) in contests.lazy.flatMap(\.rivals).flatMap(\.measures) where value != 0 {
            squares[place].sum += value * value
            squares[place].count += 1
        }
        let pulls: [Double] = squares.map { shrinkage * $0.sum / $0.count }
        var weights: [Double] = Array(repeating: 0, count: count)
        var now: Slope = slope(of: contests, at: weights, pulls: pulls)
        // What the steps so far tell of the inverse of the curvature.
        var inverse: [[Double]] = pulls.indices.map { row in pulls.indices.map { $0 == row ? 0.05 / pulls[row] : 0 } }
        var length: Double = 1
        for _ in 0..<rounds {
            let step: [Double] = inverse.map { length * $0.dot(now.downhill) }
            guard step.dot(now.downhill) > 1e-6 else { break }
            let tried: [Double] = zip(weights, step).map(+)
            let there: Slope = slope(of: contests, at: tried, pulls: pulls)
            length = there.loss < now.loss ? 1 : length / 2
            guard there.loss < now.loss else { continue }
            let change: [Double] = zip(now.downhill, there.downhill).map(-)
            (weights, now) = (tried, there)
            let bend: Double = step.dot(change)
            guard bend > 0 else { continue }
            let expected: [Double] = inverse.map { $0.dot(change) }
            let gain: Double = 1 + expected.dot(change) / bend
            for row in 0..<count {
                for column in 0..<count {
                    let crossed: Double = expected[row] * step[column] + step[row] * expected[column]
                    inverse[row][column] += (gain * step[row] * step[column] - crossed) / bend
                }
            }
        }
        return weights
    }

    private typealias Slope = (loss: Double, downhill: [Double])

    private static func slope(of contests: [PlacedContest], at weights: [Double], pulls: [Double]) -> Slope {
        let pulled: [Double] = zip(weights, pulls).map(*)
        var slope: Slope = (pulled.dot(weights) / 2, pulled.map(-))
        for contest in contests {
            let odds: [Double] = contest.rivals.map { rival in
                Double.exp(max(-300, min(300, rival.measures.reduce(0) { $0 + weights[$1.place] * $1.value })))
            }
            let total: Double = odds.reduce(1, +)
            let right: Double = zip(odds, contest.rivals).reduce(contest.hasAnswer ? 0 : 1) {
                $0 + ($1.1.isRight ? $1.0 : 0)
            }
            let likelihood: Double = right / total
            slope.loss -= contest.importance * Double.log(likelihood + mislabelled)
            let say: Double = contest.importance * likelihood / (likelihood + mislabelled)
            for (own, rival) in zip(odds, contest.rivals) {
                let surprise: Double = say * ((rival.isRight ? own / right : 0) - own / total)
                for (place, value) in rival.measures { slope.downhill[place] += surprise * value }
            }
        }
        return slope
    }
}

extension [Double] {
    fileprivate func dot(_ other: [Double]) -> Double { zip(self, other).reduce(0) { $0 + $1.0 * $1.1 } }
}

extension Fusion {
    /// The file that the product compiles in.
    var source: String {
        let kinds: [String] = weights.sorted { $0.key < $1.key }.map { kind, own in
            let lines: [String] = own.sorted { $0.key < $1.key }.map { "                \"\($0)\": \($1),\n" }
            return "            \"\(kind)\": [\n\(lines.joined())            ],\n"
        }
        return """
            // Written by `whistle-evaluate --fit`; docs/evaluation.md says from what.

            extension Fusion {
                package static let fitted: Fusion = Fusion(
                    threshold: \(threshold),
                    weights: [
            \(kinds.joined())        ])
            }

            """
    }
}
