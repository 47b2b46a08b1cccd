import Glibc
import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

/// An imperfect person in an imperfect room. It shares no code with `WhistleSynthesizer`.
struct Performer {
    enum Sound: CaseIterable {
        case whistle, hum
    }

    var sound: Sound
    var seed = 1
    var sampleRate = 8_000
    /// Semitones above the written pitch; nil for a usual range.
    var transposition: Double?
    /// Semitones by which each note may be out of tune, and the whole performance sinks.
    var mistuning = 0.35
    var drift = 0.6
    var wrongNotes = 0.0
    var vibrato = 0.2
    /// Amplitudes, beside a melody of 0.3.
    var noise = 0.01
    var mainsHum = 0.01

    func melody(of notes: [Note]) throws -> Melody {
        try #require(Melody(samples: samples(of: notes), sampleRate: sampleRate))
    }

    /// The notes, between half seconds of room noise.
    func samples(of notes: [Note]) -> [Float] {
        var random = SeededRandom(seed: UInt64(seed) &* 104_729)
        let rate = Double(sampleRate)
        let isWhistle = sound == .whistle
        let shift = transposition ?? (isWhistle ? 21 : -14) + 3 * random.nextSigned()
        var samples = [Float](repeating: 0, count: sampleRate / 2)
        var phase = 0.0
        for (index, note) in notes.enumerated() {
            let isWrong = abs(random.nextSigned()) < wrongNotes
            let error = mistuning * random.nextSigned() + (isWrong ? random.pick([-2, -1, 1, 2]) : 0)
            let pitch = Double(note.pitch) + shift + error - drift * Double(index) / Double(notes.count)
            let stretch = 1 + 0.1 * random.nextSigned()
            let sounding = note.duration * stretch * 0.88
            let length = (index + 1 < notes.count ? notes[index + 1].start - note.start : note.duration) * stretch
            // Plain `while` loops, since iterating a range takes most of a debug build's time.
            var age = 0.0
            while age < length {
                let bend = vibrato * sin(2 * .pi * 5.8 * age) - exp(-age / 0.03)
                phase += 2 * .pi * 440 * exp2((pitch + bend - 69) / 12) / rate
                let level = 0.3 * fmax(0, fmin(1, fmin(age, sounding - age) / 0.015))
                let wave = isWhistle ? sin(phase) + 0.1 * random.nextSigned() : Self.voice(at: phase)
                samples.append(Float(level * wave))
                age += 1 / rate
            }
        }
        samples += [Float](repeating: 0, count: sampleRate / 2)
        var index = 0
        while index < samples.count {
            let mains = 2 * Double.pi * 50 * Double(index) / rate
            samples[index] += Float(noise * random.nextSigned() + mainsHum * (sin(2 * mains) + 0.5 * sin(3 * mains)))
            index += 1
        }
        return samples
    }

    /// A voice whose second harmonic is its loudest, as through a small microphone.
    static func voice(at phase: Double) -> Double {
        0.4 * sin(phase) + 0.6 * sin(2 * phase) + 0.3 * sin(3 * phase) + 0.15 * sin(4 * phase)
    }

    /// Syllables whose pitch slides, whose vowel changes and whose loudness swells and dies, as in talk.
    static func speech(seed: Int, sampleRate: Int) -> [Float] {
        var random = SeededRandom(seed: UInt64(seed) &* 104_729)
        var samples: [Float] = []
        var phase = 0.0
        let usual = 52 + 6 * random.nextSigned()
        for _ in 0..<30 {
            let count = Int((0.18 + 0.06 * random.nextSigned()) * Double(sampleRate))
            let (pitch, slide) = (usual + 2 * random.nextSigned(), 3 * random.nextSigned() - 1)
            let formant = 1_100 + 700 * random.nextSigned()
            let gains = (1...12).map { 0.15 / Double($0) + 0.5 * exp(-pow((170 * Double($0) - formant) / 300, 2)) }
            for sample in 0..<count {
                let progress = Double(sample) / Double(count)
                phase += 2 * .pi * 440 * exp2((pitch + slide * progress - 69) / 12) / Double(sampleRate)
                let vowel = gains.indices.reduce(0) { $0 + gains[$1] * sin(Double($1 + 1) * phase) }
                samples.append(Float(0.3 * sin(.pi * progress) * vowel))
            }
            samples += (0..<random.next(below: sampleRate / 8)).map { _ in Float(0.02 * random.nextSigned()) }
        }
        return samples
    }
}
