import Foundation

extension Clip {
    /// The greatest magnitude.
    public var peak: Double { max(samples.max() ?? 0, -(samples.min() ?? 0)) }

    /// One channel alone.
    public func channel(_ number: Int) -> Clip {
        guard channels > 1 else { return self }
        let own = stride(from: number, to: samples.count, by: channels).map { samples[$0] }
        return Clip(samples: own, sampleRate: sampleRate, depth: depth)
    }

    /// The first channel, without the silence before and after its sound.
    public var trimmed: Clip {
        var clip = channel(0)
        let threshold = max(0.01, clip.peak / 5)
        let isLoud = { (sample: Double) in abs(sample) > threshold }
        guard let first = clip.samples.firstIndex(where: isLoud), let last = clip.samples.lastIndex(where: isLoud)
        else {
            return Clip(samples: [], sampleRate: sampleRate)
        }
        clip.samples = Array(clip.samples[first...last])
        return clip
    }

    /// The hertz of a pure tone in the first channel between two times, from its median period; 0 for silence.
    public func pitch(from start: Double = 0, to end: Double? = nil) -> Double {
        let wave = channel(0).samples
        let last = min(wave.count, Int((end ?? duration) * Double(sampleRate)))
        var crossings: [Double] = []
        var hasDipped = false
        for index in stride(from: max(1, Int(start * Double(sampleRate))), to: last, by: 1) {
            let before = wave[index - 1]
            let after = wave[index]
            if before < -0.005 { hasDipped = true }
            guard hasDipped, before < 0, after >= 0 else { continue }
            crossings.append(Double(index) - after / (after - before))
            hasDipped = false
        }
        // Eight periods at a time, since a single one is only a few samples long at a low rate.
        let spans = zip(crossings, crossings.dropFirst(8)).map { $1 - $0 }.sorted()
        return spans.isEmpty ? 0 : 8 * Double(sampleRate) / spans[spans.count / 2]
    }

    /// How the sound, silence around it aside, differs from `tones`: empty if every pitch is within 15 cents and the
    /// length within `tolerance` seconds.
    public func differences(from tones: Tones, tolerance: Double = 0.1) -> [String] {
        let sound = trimmed
        var found =
            abs(sound.duration - tones.duration) <= tolerance ? [] : ["\(sound.duration) s for \(tones.duration)"]
        for (number, expected) in tones.pitches.enumerated() {
            let start = (Double(number) + 0.25) * tones.noteLength
            let heard = sound.pitch(from: start, to: start + tones.noteLength / 2)
            if abs(1_200 * log2(heard / expected)) > 15 { found.append("note \(number): \(heard) Hz for \(expected)") }
        }
        return found
    }
}
