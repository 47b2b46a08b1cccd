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
