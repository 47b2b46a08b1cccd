import AudioTestSupport
import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

/// The guard: seeded queries, sung badly enough that some fail, against made-up songs and tunes.
struct AccuracyTests {
    struct Shares {
        let first: Double
        let sureRight: Double
        let sureWrong: Double

        /// A little under what the shipped weights give.
        var areGoodEnough: Bool { first >= 0.83 && sureRight >= 0.55 && sureWrong <= 0.02 }
    }

    /// 120 hums of tunes, 120 of songs, and 60 of neither, with all that the matchers find for each.
    static let trials: [(truth: Item?, answers: [Answer])] = {
        var shelf = Tunes.collection
        for number in 0..<40 { shelf.add(Band(number).recording(), as: "band \(number)") }
        return (0..<300).map { seed in
            let truth: Item? = seed < 120 ? .tune(seed) : seed < 240 ? .song(seed % 40) : nil
            let written =
                truth == .song(seed % 40)
                ? Band(seed % 40).notes.map { Note(pitch: Int($0.pitch), start: $0.start, duration: $0.length) }
                : Tunes.make(truth == nil ? 5_000 + seed : seed)
            let start = Double(2 + seed % 3 * 4)
            let melody = hum(written.part(start..<start + Double(4 + seed % 4)), seed: seed)
            return (truth, (try? Engine(shelf).answers(to: Query(melody: melody))) ?? [])
        }
    }()

    /// Out of tune, uneven, and with a wrong note in seven.
    static func hum(_ notes: [Note], seed: Int) -> Melody {
        var random = SeededRandom(seed: UInt64(seed) &* 7_919)
        let (key, pace) = (6 * random.nextSigned(), 1 + 0.2 * random.nextSigned())
        return Melody(
            frames: zip(notes, notes.dropFirst()).flatMap { note, next in
                let error = 0.6 * random.nextSigned() + (random.next(below: 7) == 0 ? random.pick([-2, -1, 1, 2]) : 0)
                let count = Int(
                    (next.start - note.start) * pace * (1 + 0.2 * random.nextSigned()) / Melody.frameDuration)
                let pitch = Float(Double(note.pitch) + key + error)
                return (0..<count).map { PitchFrame(pitch: $0 < count - 1 ? pitch : nil, isOnset: $0 == 0) }
            })
    }

    func shares(by fusion: Fusion) -> Shares {
        let outcomes = Self.trials.map { trial in
            let found = fusion.identification(of: trial.answers, limit: 1)
            return (isRight: trial.truth != nil && found.matches.first?.item == trial.truth, isSure: found.isConfident)
        }
        return Shares(
            first: Double(outcomes.count { $0.isRight }) / 240,
            sureRight: Double(outcomes.count { $0.isRight && $0.isSure }) / 240,
            sureWrong: Double(outcomes.count { !$0.isRight && $0.isSure }) / 300)
    }

    @Test func theShippedEngineIsAccurateAndHonest() {
        let shares = shares(by: .fitted)
        #expect(shares.areGoodEnough, "\(shares)")
    }

    @Test(arguments: [(0, true), (1, false)])
    func aFitThatARelativeWouldGiveTooIsNotSure(opening: Float, isSure: Bool) {
        let fusion = Fusion(
            threshold: 0.95, weights: ["tune": ["strength": 10], "relative": ["prior": -5, "opening": 3]])
        func isConfident(hasRelatives: Bool) -> Bool {
            var best = Evidence(item: .tune(1), matcher: "tunes", kind: "tune", strength: 1)
            if hasRelatives { best.doubts = ["prior": 1, "opening": opening] }
            let chance = Evidence(item: nil, matcher: "tunes", kind: "tune", strength: 0)
            let answers = Answer.group([best, chance], names: [.tune(1): Name(worth: .name, song: "1")])
            return fusion.identification(of: answers, limit: 1).isConfident
        }
        #expect(isConfident(hasRelatives: false) && isConfident(hasRelatives: true) == isSure)
    }

    @Test func aRecognisedRecordIsShownRatherThanItsWrittenTune() {
        let fusion = Fusion(threshold: 0.95, weights: ["tune": ["prior": 20], "recording": ["prior": 5]])
        let tune = Evidence(item: .tune(1), matcher: "tunes", kind: "tune", strength: 3)
        let record = Evidence(item: .song(1), matcher: "recordings", kind: "recording", clue: .recording, strength: 2)
        let name = Name(worth: .name, song: "1")
        let answers = Answer.group([tune, record], names: [.tune(1): name, .song(1): name])
        let match = fusion.identification(of: answers, limit: 1).matches.first
        #expect(match?.item == .song(1) && match?.others.map(\.item) == [.tune(1)])
    }

    @Test(arguments: [
        ("tune", "strength", -14), ("song", "error", 60), ("song", "prior", 8), ("tune", "prior", 8),
        ("song", "prior", -8),
    ])
    func theGuardFailsWhenAWeightIsSpoilt(kind: String, measure: String, change: Float) {
        var spoilt = Fusion.fitted
        spoilt.weights[kind]?[measure, default: 0] += change
        #expect(!shares(by: spoilt).areGoodEnough, "\(shares(by: spoilt))")
    }
}
