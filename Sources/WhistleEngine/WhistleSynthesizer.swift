import WhistleModel
import WhistleSignal
import WhistleSystem

/// Whistles written notes, with a person's glides, vibrato and breath.
///
/// The tune is moved by whole octaves into whistling range. The same notes always give the same samples.
package struct WhistleSynthesizer: Sendable {
    private static let blockSize: Int = 4_096
    /// About 1,250 Hz, the middle of most people's whistle.
    private static let middlePitch: Double = 87
    private static let loudness: Double = 0.5
    private static let breathLoudness: Double = 0.012
    /// Seconds for the loudness and the pitch to move most of the way to a new value.
    private static let swell: Double = 0.009
    private static let glide: Double = 0.012
    /// Seconds of silence that part one note from the next, at most.
    private static let articulation: Double = 0.05
    /// Semitones below its pitch at which a note starts after a rest.
    private static let scoop: Double = 0.7
    private static let vibratoHertz: Double = 5.5
    private static let vibratoSemitones: Double = 0.18
    /// Seconds after the last note, in which it dies away.
    private static let tail: Double = 0.1

    private let notes: [Note]
    private let rate: Double
    private let transposition: Double
    private let end: Double
    private var sample: Int = 0
    private var noteIndex: Int = 0
    private var pitch: Double = middlePitch
    private var level: Double = 0
    private var phase: Double = 0
    private var breath: Double = 0
    private var random: SeededRandom = SeededRandom(seed: 1)

    /// Takes notes in order. Those with times that make no sense are left out.
    package init(notes: [Note], sampleRate: Int) {
        self.notes = notes.filter { $0.start >= 0 && $0.duration > 0 && $0.end.isFinite }
        rate = Double(max(1, sampleRate))
        let middle = Double(self.notes.map(\.pitch).median ?? 0)
        transposition = 12 * ((Self.middlePitch - middle) / 12).rounded()
        end = self.notes.last.map { $0.end + Self.tail } ?? 0
    }

    /// The next few thousand mono samples, or nil after the last note.
    package mutating func nextBlock() -> [Float]? {
        let swell: Double = 1 - Double.exp(-1 / (Self.swell * rate))
        let glide: Double = 1 - Double.exp(-1 / (Self.glide * rate))
        var block: [Float] = []
        block.reserveCapacity(Self.blockSize)
        while block.count < Self.blockSize, Double(sample) / rate < end {
            let target: (pitch: Double, level: Double) = target(at: Double(sample) / rate)
            if level < 0.001 { pitch = target.pitch - Self.scoop }
            pitch += (target.pitch - pitch) * glide
            level += (target.level - level) * swell
            if level < 1e-9 { level = 0 }
            block.append(Float(nextSound() * level))
            sample += 1
        }
        return block.isEmpty ? nil : block
    }

    /// The pitch and loudness that the lips aim for.
    private mutating func target(at time: Double) -> (pitch: Double, level: Double) {
        while noteIndex + 1 < notes.count, notes[noteIndex + 1].start <= time {
            noteIndex += 1
        }
        let note: Note = notes[noteIndex]
        let age: Double = time - note.start
        let depth: Double = Self.vibratoSemitones * ((age - 0.2) / 0.3).clamped(to: 0...1)
        let pitch: Double = (Double(note.pitch) + transposition).clamped(to: 48...108)
        let isSounding: Bool = age >= 0 && age < note.duration - min(Self.articulation, note.duration / 5)
        return (pitch + depth * Double.sin(2 * .pi * Self.vibratoHertz * age), isSounding ? 1 : 0)
    }

    private mutating func nextSound() -> Double {
        let cycles: Double = 440 * Double.exp2((pitch - 69) / 12) / rate
        phase += cycles
        phase -= phase.rounded(.down)
        breath += (random.nextSigned() - breath) * 0.5
        let tone: Double = cycles < 0.5 ? Double.sin(2 * .pi * phase) : 0
        let overtone: Double = cycles < 0.25 ? 0.02 * Double.sin(4 * .pi * phase) : 0
        return Self.loudness * (tone + overtone) + Self.breathLoudness * breath
    }
}
