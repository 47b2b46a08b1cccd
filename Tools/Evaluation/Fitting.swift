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

    /// Rivals, of which some or none are right.
    private struct Contest {
        let fold: Int
        let importance: Double
        let rivals: [(measures: [(place: Int, value: Double)], isRight: Bool)]
    }

    /// Songs are dealt into so many parts, each of which is judged by the weights that the others give.
    static let folds: Int = 5
    /// What a query counts for when its song is taken out of the library, as many people's songs are.
    private static let absentShare: Double = 0.25
    /// Large libraries hold many songs under other names, so a label that the evidence flatly contradicts has little say.
    private static let mislabelled: Double = 0.02
    /// The pull of each weight toward nothing, for a measure of unit spread.
    private static let shrinkage: Double = 1
    /// Of held-out queries whose song is missing, this share may get a sure answer.
    private static let allowedFalseAlarms: Double = 0.03
    private static let lowestThreshold: Double = 0.95
    private static let rounds: Int = 40

    private let tracks: [Track]
    private let weights: [Weight]
    private let contests: [Contest]

    init(_ tracks: [Track]) {
        typealias Rival = (measures: Fusion.Measures, isRight: Bool)
        var all: [(fold: Int, importance: Double, rivals: [Rival])] = []
        for track in tracks {
            // Many queries of one track say no more than a hundred do.
            let importance: Double = 100 / Double(max(100, track.trials.count))
            for trial in track.trials {
                let variants: [(Trial, Double)] =
                    trial.right.isEmpty || trial.isAmongMemos
                    ? [(trial, 1)] : [(trial, 1), (trial.withoutItsSong, Self.absentShare)]
                for (variant, share) in variants {
                    all += Self.rivals(in: variant).map { (Self.fold(of: trial), importance * share, $0) }
                }
            }
        }
        func weights(of rival: Rival) -> [(Weight, Float)] {
            rival.measures.flatMap { kind, own in own.map { (Weight(kind: kind, measure: $0), $1) } }.sorted {
                $0.0 < $1.0
            }
        }
        self.tracks = tracks
        self.weights = Set(all.lazy.flatMap(\.rivals).flatMap { weights(of: $0).map(\.0) }).sorted()
        let places = Dictionary(uniqueKeysWithValues: zip(self.weights, 0...))
        contests = all.map { fold, importance, rivals in
            Contest(
                fold: fold, importance: importance,
                rivals: rivals.map { (weights(of: $0).map { (places[$0] ?? 0, Double($1)) }, $0.isRight) })
        }
    }

    /// All queries of one song are in one fold, whatever their track.
    static func fold(of trial: Trial) -> Int {
        Int(SHA256.hash(Array((trial.song.isEmpty ? trial.file : trial.song).utf8))[0]) % folds
    }

    /// The fusion of all the songs, and for each fold that of the others.
    func run() -> (whole: Fusion, heldOut: [Fusion]) {
        var fusions: [Fusion] = Array(0...Self.folds).flatMapInBatches(of: 1, perCore: 1) { [contests, weights] folds in
            folds.map { fold in
                let fitted: [Double] = Self.fit(contests.filter { $0.fold != fold }, count: weights.count)
                let named: Fusion.Measures = zip(weights, fitted).reduce(into: [:]) {
                    $0[$1.0.kind, default: [:]][$1.0.measure] = Float($1.1.rounded(places: 3))
                }
                return Fusion(threshold: 1, weights: named)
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

    private static func rivals(in trial: Trial) -> [[(measures: Fusion.Measures, isRight: Bool)]] {
        guard !trial.isAmongMemos else {
            return trial.answers.flatMap(\.members).compactMap { member in
                member.evidence.item.map {
                    [(Fusion.measures(of: member.evidence, against: [:]), trial.right.contains($0))]
                }
            }
        }
        return [
            zip(trial.answers, Fusion.hypotheses(of: trial.answers)).flatMap { answer, hypotheses in
                hypotheses.map { ($0.measures, trial.isRight(answer)) }
            }
        ]
    }

    /// Newton's method on the likelihood, with each step halved until it gains.
    private static func fit(_ contests: [Contest], count: Int) -> [Double] {
        var squares: [(sum: Double, count: Double)] = Array(repeating: (1e-3, 1), count: count)
        for (place, value) in contests.lazy.flatMap(\.rivals).flatMap(\.measures) {
            squares[place].sum += value * value
            squares[place].count += 1
        }
        let pulls: [Double] = squares.map { shrinkage * $0.sum / $0.count }
        var weights: [Double] = Array(repeating: 0, count: count)
        var now: Slope = slope(of: contests, at: weights, pulls: pulls)
        var step: [Double] = solve(now.curvature, now.gradient)
        for _ in 0..<rounds {
            let tried: [Double] = zip(weights, step).map(+)
            let there: Slope = slope(of: contests, at: tried, pulls: pulls)
            if abs(there.loss - now.loss) < 1e-3 { break }
            guard there.loss < now.loss else {
                step = step.map { $0 / 2 }
                continue
            }
            weights = tried
            now = there
            step = solve(now.curvature, now.gradient)
        }
        return weights
    }

    /// The loss, its gradient downhill, and its expected curvature as rows end to end.
    private typealias Slope = (loss: Double, gradient: [Double], curvature: [Double])

    private static func slope(of contests: [Contest], at weights: [Double], pulls: [Double]) -> Slope {
        let count: Int = weights.count
        var slope: Slope = (0, zip(weights, pulls).map { -$0 * $1 }, Array(repeating: 0, count: count * count))
        for place in weights.indices {
            slope.loss += pulls[place] * weights[place] * weights[place] / 2
            slope.curvature[place * count + place] = pulls[place]
        }
        for contest in contests {
            let odds: [Double] = contest.rivals.map { rival in
                Double.exp(max(-300, min(300, rival.measures.reduce(0) { $0 + weights[$1.place] * $1.value })))
            }
            let total: Double = odds.reduce(1, +)
            let right: Double = zip(odds, contest.rivals).reduce(0) { $0 + ($1.1.isRight ? $1.0 : 0) }
            let likelihood: Double = (right > 0 ? right : 1) / total
            slope.loss -= contest.importance * Double.log(likelihood + mislabelled)
            let say: Double = contest.importance * likelihood / (likelihood + mislabelled)
            var means: [Double] = Array(repeating: 0, count: count)
            for (own, rival) in zip(odds, contest.rivals) where rival.isRight || own > 1e-6 * total {
                for (place, value) in rival.measures {
                    means[place] += own / total * value
                    slope.gradient[place] +=
                        say * value * ((rival.isRight ? own / right : 0) - own / total)
                    for (other, second) in rival.measures {
                        slope.curvature[place * count + other] += say * own / total * value * second
                    }
                }
            }
            let used: [Int] = means.indices.filter { means[$0] != 0 }
            for place in used {
                for other in used {
                    slope.curvature[place * count + other] -= say * means[place] * means[other]
                }
            }
        }
        return slope
    }

    /// Gauss-Jordan elimination, which needs no pivots for a positive definite matrix.
    private static func solve(_ matrix: consuming [Double], _ vector: consuming [Double]) -> [Double] {
        let count: Int = vector.count
        for pivot in 0..<count {
            for row in 0..<count where row != pivot {
                let factor: Double = matrix[row * count + pivot] / matrix[pivot * count + pivot]
                for column in pivot..<count { matrix[row * count + column] -= factor * matrix[pivot * count + column] }
                vector[row] -= factor * vector[pivot]
            }
        }
        for row in 0..<count { vector[row] /= matrix[row * count + row] }
        return vector
    }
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
