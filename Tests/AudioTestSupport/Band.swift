import Foundation

/// A made-up song: a singer over chords, a bass and drums, as a record would have it; and hums of its tune.
public struct Band: Sendable {
    /// Where the singer stands.
    public enum Mix: CaseIterable, Sendable {
        case centred
        case mono
        /// Alone on the left, with the band on the right, as on early stereo records.
        case hardPanned
    }

    /// The seconds before the singer starts.
    public static let introduction = 2.0
    /// In hertz.
    public static let sampleRate = 12_000

    private static let eighth = 0.25
    private static let scale = [0, 2, 4, 5, 7, 9, 11, 12, 14]
    private static let voice = table(harmonics: [0.6, 1, 0.7, 0.5, 0.4, 0.3, 0.2, 0.1])
    private static let strings = table(harmonics: [1, 0.5, 0.3, 0.2, 0.1])
    private static let hummed = table(harmonics: [1, 0.4, 0.2])

    /// MIDI pitches, and seconds from the start of the recording.
    public private(set) var notes: [(pitch: Double, start: Double, length: Double)] = []
    private let key: Double
    private let seconds: Double

    /// Each `number` is another tune, in another key. The singer rests for `rest` seconds after each line.
    public init(_ number: Int, seconds: Double = 22, rest: Double = 0.5) {
        var state = UInt64(number + 1) &* 0x9E37_79B9_7F4A_7C15
        func pick<Choice>(_ choices: [Choice]) -> Choice {
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return choices[Int(state >> 33) % choices.count]
        }
        self.seconds = seconds
        key = Double(55 + number * 5 % 12)
        var degree = 2
        var time = Self.introduction
        while time < seconds - 1 {
            let length = Self.eighth * pick([1, 1, 2, 2, 3])
            notes.append((key + Double(Self.scale[degree]), time, length))
            time += length + (notes.count.isMultiple(of: 9) ? rest : 0)
            let move = pick([1, 1, -1, -1, 2, -2, 3, -3, 4, -4])
            degree += Self.scale.indices.contains(degree + move) ? move : -move
        }
    }

    /// The record. The band is as loud as the singer.
    public func recording(_ mix: Mix = .centred) -> Clip {
        var singer = [Double](repeating: 0, count: Int(seconds * Double(Self.sampleRate)))
        var band = singer
        for note in notes {
            Self.add(Self.voice, note.pitch, at: note.start, for: note.length, level: 0.1, vibrato: 0.3, to: &singer)
        }
        for bar in 0..<Int(seconds / 2) {
            let root = key - 12 + [0, 5, 7, 0][bar % 4]
            for interval in [-12.0, 0, 7, 16] {
                Self.add(Self.strings, root + interval, at: Double(2 * bar), for: 2, level: 0.07, vibrato: 0, to: &band)
            }
        }
        var noise: UInt32 = 1
        var samples: [Double] = []
        var index = 0
        while index < singer.count {
            noise = noise &* 1_664_525 &+ 1_013_904_223
            let drum = (Double(noise) / 0x1p32 - 0.5) * 0.5 * exp(-Double(index % (Self.sampleRate / 2)) / 500)
            switch mix {
            case .centred: samples += [singer[index] + band[index] + drum, singer[index] + band[index] / 2 + drum]
            case .mono: samples.append(singer[index] + band[index] + drum)
            case .hardPanned: samples += [singer[index], band[index] + drum]
            }
            index += 1
        }
        return Clip(samples: samples, sampleRate: Self.sampleRate, channels: mix == .mono ? 1 : 2)
    }

    /// Someone humming the notes from `start` on, `shift` semitones away, a little out of tune and `pace` times as fast.
    public func hum(from start: Double = introduction, seconds: Double = 8, shift: Double = -4.6, pace: Double = 1.1)
        -> Clip
    {
        var samples = [Double](repeating: 0, count: Int((seconds / pace + 1.5) * Double(Self.sampleRate)))
        for (index, note) in notes.enumerated() where (start..<start + seconds).contains(note.start) {
            Self.add(
                Self.hummed, note.pitch + shift + 0.3 * sin(Double(index * index)),
                at: 0.3 + (note.start - start) / pace,
                for: note.length / pace, level: 0.3, vibrato: 0.1, to: &samples)
        }
        return Clip(samples: samples, sampleRate: Self.sampleRate)
    }

    /// One period of a wave.
    private static func table(harmonics: [Double]) -> [Double] {
        (0..<1024).map { index in
            harmonics.enumerated().reduce(0) { $0 + $1.element * sin(2 * .pi * Double(($1.offset + 1) * index) / 1024) }
        }
    }

    private static func add(
        _ wave: [Double], _ pitch: Double, at start: Double, for length: Double, level: Double, vibrato: Double,
        to samples: inout [Double]
    ) {
        let rate = Double(sampleRate)
        let step = 440 * exp2((pitch - 69) / 12) / rate * 1024
        var phase = 0.0
        var time = 0.0
        var index = Int(start * rate)
        while time < length, index < samples.count {
            let envelope = fmin(1, fmin(time, length - time) / 0.03)
            samples[index] += level * envelope * wave[Int(phase) & 1023]
            phase += step * (1 + 0.058 * vibrato * sin(35 * time))
            time += 1 / rate
            index += 1
        }
    }
}
