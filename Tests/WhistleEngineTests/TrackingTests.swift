import Glibc
import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

struct TrackingTests {
    static let steps = [0, 2, 4, 5, 7, 12, 7, 0]
    static let scale = steps.enumerated().map { Note(pitch: $1, start: 0.5 * Double($0), duration: 0.5) }

    /// Expects the scale, from `lowest` up, with nothing in the silence before it.
    private func expectScale(from lowest: Double, by performer: Performer) throws {
        var performer = performer
        (performer.transposition, performer.mistuning, performer.drift) = (lowest, 0, 0)
        let pitches = try performer.melody(of: Self.scale).pitches
        #expect(pitches.prefix(12).allSatisfy { $0 == nil })
        for (index, step) in Self.steps.enumerated() {
            let middle = Int((0.72 + 0.5 * Double(index)) / Melody.frameDuration)
            let heard = try #require(pitches[middle - 3...middle + 3].compactMap { $0 }.median)
            #expect(abs(Double(heard) - lowest - Double(step)) < 0.3, "note \(index)")
        }
    }

    @Test(arguments: [72.0, 80, 88, 95])
    func whistlesAreHeardUpToFourKilohertz(lowest: Double) throws {
        try expectScale(from: lowest, by: Performer(sound: .whistle, sampleRate: 44_100))
    }

    @Test(arguments: [36.5, 45, 57, 69])
    func voicesAreHeardFromBassToSoprano(lowest: Double) throws {
        try expectScale(from: lowest, by: Performer(sound: .hum))
    }

    @Test(arguments: [8_000, 11_025, 16_000, 22_050, 48_000, 96_000], Performer.Sound.allCases)
    func theSampleRateDoesNotMatter(rate: Int, sound: Performer.Sound) throws {
        try expectScale(from: sound == .whistle ? 84 : 50, by: Performer(sound: sound, sampleRate: rate))
    }

    @Test(arguments: Performer.Sound.allCases)
    func mainsHumAndHissDoNotHideTheMelody(sound: Performer.Sound) throws {
        try expectScale(from: sound == .whistle ? 84 : 54, by: Performer(sound: sound, noise: 0.12, mainsHum: 0.3))
    }

    @Test func theMeasuresThatAreFittedTellSongFromTalk() {
        func odds(of samples: [Float]) -> Float {
            Singing.measures(of: samples, sampleRate: 8_000).joined()
                .reduce(0) { $0 + $1.value * (Fusion.fitted.weights[Singing.kind]?[$1.key] ?? .nan) }
        }
        #expect(odds(of: Performer(sound: .hum).samples(of: Tunes.make(1).part(0..<6))) > 0)
        #expect(odds(of: Performer.speech(seed: 1, sampleRate: 8_000)) < 0)
    }

    @Test func aWideVibratoIsStillSinging() {
        let samples = Performer(sound: .hum, vibrato: 0.7).samples(of: Tunes.make(1).part(0..<8))
        #expect(Melody(samples: samples, sampleRate: 8_000) != nil)
    }

    @Test func clippedNotesAreStillSinging() {
        let notes = Tunes.make(1).part(0..<8).played(speed: 0.8).map {
            Note(pitch: $0.pitch, start: $0.start, duration: 0.22)
        }
        #expect(Melody(samples: Performer(sound: .hum).samples(of: notes), sampleRate: 8_000) != nil)
    }

    @Test(arguments: [1e-4, 30, 30_000] as [Float])
    func loudnessDoesNotMatter(gain: Float) throws {
        let samples = Performer(sound: .whistle).samples(of: Tunes.make(3).part(0..<6))
        let melody = try #require(Melody(samples: samples.map { $0 * gain }, sampleRate: 8_000))
        #expect(Tunes.book.rank(melody).matches.first?.item == .tune(3))
    }

    @Test func damagedSamplesCountAsSilence() throws {
        var samples = Performer(sound: .whistle).samples(of: Tunes.make(3).part(0..<6))
        for (index, value) in [Float.nan, .infinity, -.infinity, .greatestFiniteMagnitude].enumerated() {
            samples[9_000 * (index + 1)] = value
        }
        let melody = try #require(Melody(samples: samples, sampleRate: 8_000))
        #expect(Tunes.book.rank(melody).matches.first?.item == .tune(3))
    }

    @Test func silenceNoiseAndBeepsAreNoMelody() {
        var random = SeededRandom(seed: 5)
        let hiss = (0..<80_000).map { _ in Float(random.nextSigned()) }
        var level: Float = 0
        let rumble = hiss.map { sample in
            level += (sample - level) * 0.02
            return level
        }
        let beeps = hiss.indices.map { $0 % 8_000 < 4_000 ? sinf(Float($0 % 8) * .pi / 4) : 0 }
        for samples in [[], hiss.map { _ in 0 }, hiss.map { _ in .nan }, hiss.map { _ in 1 }, hiss, rumble, beeps] {
            #expect(Melody(samples: samples, sampleRate: 8_000) == nil)
        }
    }

    @Test(arguments: 1...6)
    func speechIsNoMelody(seed: Int) {
        #expect(Melody(samples: Performer.speech(seed: seed, sampleRate: 8_000), sampleRate: 8_000) == nil)
    }

    @Test func aWhistleIsHeardAfterLongerTalk() throws {
        let talk = Performer.speech(seed: 1, sampleRate: 8_000) + Performer.speech(seed: 2, sampleRate: 8_000)
        let whistle = Performer(sound: .whistle).samples(of: Tunes.make(3).part(0..<6))
        let melody = try #require(Melody(samples: talk + whistle, sampleRate: 8_000))
        #expect(Tunes.book.rank(melody).matches.first?.item == .tune(3))
    }

    @Test(arguments: [Int.min, 0, 1, 999, 1_000, 1_500, 3_000, 1 << 40, Int.max])
    func noiseIsNoMelodyAtAbsurdRates(rate: Int) {
        var random = SeededRandom(seed: 5)
        #expect(Melody(samples: (0..<9_000).map { _ in Float(random.nextSigned()) }, sampleRate: rate) == nil)
    }

    @Test func halfASecondIsTooShort() {
        let samples = Performer(sound: .whistle).samples(of: Self.scale.played(speed: 4))
        #expect(Melody(samples: Array(samples[4_000..<8_000]), sampleRate: 8_000) == nil)
    }
}
