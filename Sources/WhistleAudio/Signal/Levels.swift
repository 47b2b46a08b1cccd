import WhistleSystem

/// Collects the peaks of a recording of unknown length, in bounded memory.
struct Waveform {
    private static let levelCount: Int = 200
    /// With 8 to 16 stretches to a level, a peak lands within an eighth of a level of its true place.
    private static let mostStretches: Int = 16 * levelCount

    private var peaks: [Double] = []
    private var stretchLength: Int = 16
    /// How many more samples belong to the last stretch.
    private var room: Int = 0

    /// Up to 200 peaks of equal stretches, where 255 is full scale.
    var levels: [UInt8] {
        let count: Int = min(Self.levelCount, peaks.count)
        return (0..<count).map { level in
            let peak: Double = peaks[level * peaks.count / count..<(level + 1) * peaks.count / count].peak
            return UInt8((min(peak, 1) * 255).rounded())
        }
    }

    mutating func add(_ samples: [Double]) {
        var start: Int = 0
        while start < samples.count {
            if room == 0 { beginStretch() }
            let end: Int = min(samples.count, start + room)
            peaks[peaks.count - 1] = max(peaks[peaks.count - 1], samples[start..<end].peak)
            room -= end - start
            start = end
        }
    }

    private mutating func beginStretch() {
        if peaks.count == Self.mostStretches {
            peaks = stride(from: 0, to: peaks.count, by: 2).map { max(peaks[$0], peaks[$0 + 1]) }
            stretchLength *= 2
        }
        peaks.append(0)
        room = stretchLength
    }
}

/// Follows the loudness of a take as it is made.
package struct LevelMeter: Sendable {
    /// The decibels below full scale at which the meter shows nothing: about a quiet room on a laptop's microphone.
    private static let range: Double = 60
    /// The recent peak falls by a factor of e in this many samples: 58 dB a second at 48 kHz, which shows notes.
    private static let release: Double = 7_200
    /// -50 dB. A muted input stays under it, and the faintest usable hum goes over.
    private static let audible: Int = 104
    /// Within 0.1 dB of full scale, since a sound server's resampler rounds off flat tops.
    private static let ceiling: Int = 32_400
    /// 5 ms at 48 kHz: more than the click of a key or of a device that opens.
    private static let longerThanClick: Int = 240

    private var recentPeak: Double = 0
    private var audibleCount: Int = 0
    private var clippedCount: Int = 0

    package init() {}

    /// The recent peak on a decibel scale, from 0 (-60 dB or less) to 1 (full scale).
    package var level: Double { recentPeak > 0 ? min(1, max(0, 1 + 20 * Double.log10(recentPeak) / Self.range)) : 0 }

    /// Whether nothing so far was loud enough to hear, a click aside.
    package var isSilent: Bool { audibleCount < Self.longerThanClick }

    /// Whether the sound so far has hit full scale for longer than a click.
    package var isClipped: Bool { clippedCount >= Self.longerThanClick }

    package mutating func add(_ samples: [Int16]) {
        var peak: Int = 0
        for sample in samples {
            let magnitude: Int = abs(Int(sample))
            peak = max(peak, magnitude)
            if magnitude >= Self.audible { audibleCount += 1 }
            if magnitude >= Self.ceiling { clippedCount += 1 }
        }
        recentPeak = max(Double(peak) / 32_768, recentPeak * Double.exp(-Double(samples.count) / Self.release))
    }
}
