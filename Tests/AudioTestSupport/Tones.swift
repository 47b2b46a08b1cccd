import Foundation

/// A tune of pure tones of equal length, whose pitches can be measured again.
public struct Tones: Sendable {
    /// Four notes in a whistler's range, 1.6 seconds in all.
    public static let standard = Tones([880, 1_175, 988, 1_319])

    /// In hertz.
    public let pitches: [Double]
    /// The seconds that each tone lasts.
    public let noteLength: Double
    /// The peak, where 1 is full scale.
    public let level: Double

    /// Tones that follow one another without a gap.
    public init(_ pitches: [Double], noteLength: Double = 0.4, level: Double = 0.5) {
        self.pitches = pitches
        self.noteLength = noteLength
        self.level = level
    }

    /// In seconds.
    public var duration: Double { Double(pitches.count) * noteLength }

    /// The tune as sound, the same in every channel.
    public func clip(sampleRate: Int = 48_000, channels: Int = 1) -> Clip {
        var samples: [Double] = []
        var phase = 0.0
        for pitch in pitches {
            for _ in 0..<Int((noteLength * Double(sampleRate)).rounded()) {
                phase += 2 * .pi * pitch / Double(sampleRate)
                let sample = level * sin(phase)
                if channels == 1 { samples.append(sample) } else { samples += repeatElement(sample, count: channels) }
            }
        }
        return Clip(samples: samples, sampleRate: sampleRate, channels: channels)
    }
}
