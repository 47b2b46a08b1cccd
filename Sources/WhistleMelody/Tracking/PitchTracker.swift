/// What was heard in one frame of a recording.
struct PitchFrame: Equatable, Sendable {
    /// MIDI semitones, nil in a rest.
    var pitch: Float?
    /// Whether the sound starts afresh here, after a rest or a dip in loudness.
    var isOnset: Bool = false
}

/// Turns sound into one pitch a frame, for a whistle or for a voice.
///
/// The constants of tracking are those that ranked real hums best; docs/matching.md says how they were chosen.
enum PitchTracker {
    /// Below this rate no pitch that a person makes survives.
    private static let lowestSampleRate: Int = 1_000
    /// A recording is a whistle when lone tones make up this share of its pitched frames. Voices stay well below it.
    private static let whistleShare: Double = 0.5
    /// About 590 Hz. A pure hum can be as high as this, and is better followed as a voice.
    private static let lowestWhistle: Float = 74
    /// Tones with less than this share of the power of the loud ones are not the whistler's.
    private static let quietShare: Float = 0.0003
    /// A tone that has fallen to this share of its power within `echoFrames` is the room's echo.
    private static let echoShare: Float = 0.004
    private static let echoFrames: Int = 8
    /// A dip to this share of the power on both sides parts two notes.
    private static let dipShare: Float = 0.4
    /// No note is shorter than this many frames; clicks and consonants are.
    private static let shortestRun: Int = 2
    /// Semitones between neighbouring frames that break a run.
    private static let largestGlide: Float = 3
    /// A short run this many semitones from the pitches around it is a slip of the tracker, the voice or the lips.
    private static let strayDistance: Float = 9.5
    private static let longestStray: Int = 6
    /// Frames on each side that count as around a run, about a second.
    private static let neighbourhood: Int = 30

    /// The frames of a recording, or nil if it holds no melody.
    static func track(samples: [Float], sampleRate: Int) -> [PitchFrame]? {
        guard sampleRate >= lowestSampleRate, samples.count >= sampleRate else { return nil }
        var spectrogram: Spectrogram = Spectrogram(DecimatedSamples(samples: samples, sampleRate: sampleRate))
        var voice: VoiceDetector = VoiceDetector(for: spectrogram)
        var tones: [Tone?] = []
        var periods: [Periods] = []
        for first in stride(from: 0, to: spectrogram.frameCount, by: FrameLanes.scalarCount) {
            spectrogram.analyse(from: first)
            WhistleDetector.appendTones(in: spectrogram, to: &tones)
            voice.appendPeriods(in: spectrogram, to: &periods)
        }
        tones.removeLast(tones.count - spectrogram.frameCount)
        periods.removeLast(periods.count - spectrogram.frameCount)

        let sung: [Float?] = VoicePath.pitches(through: periods)
        let whistled: [Float?] = pitches(of: tones)
        let pitched: Int = sung.indices.count { sung[$0] != nil || whistled[$0] != nil }
        let alone: Int = tones.indices.count { whistled[$0] != nil && tones[$0]?.isAlone == true }
        if Double(alone) > whistleShare * Double(pitched), let whistle = whistle(whistled, tones: tones) {
            return whistle
        }
        // Talk or rumble can outweigh a whistle. When there is no song in it, the pure tones among it are heard.
        return song(sung, periods: periods)
            ?? whistle(pitches(of: tones.map { $0?.isPure == true ? $0 : nil }), tones: tones)
    }

    private static func whistle(_ heard: [Float?], tones: [Tone?]) -> [PitchFrame]? {
        let pitches: [Float?] = withoutStrays(heard)
        guard Tunefulness.hasNotes(pitches), pitches.compactMap({ $0 }).median ?? 0 > lowestWhistle else { return nil }
        return frames(pitches: pitches, powers: tones.map { $0?.power ?? 0 })
    }

    private static func song(_ heard: [Float?], periods: [Periods]) -> [PitchFrame]? {
        let pitches: [Float?] = withoutStrays(heard)
        let powers: [Float] = periods.map(\.power)
        guard Tunefulness.hasNotes(pitches), Tunefulness.isSung(pitches, powers: powers) else { return nil }
        return frames(pitches: pitches, powers: powers)
    }

    private static func pitches(of tones: [Tone?]) -> [Float?] {
        let clear: [Tone?] = tones.map { $0?.isClear == true ? $0 : nil }
        let loud: Float = clear.compactMap { $0?.power }.quantile(0.9) ?? 0
        return clear.indices.map { index in
            let recent: Float = clear[max(0, index - echoFrames)...index].reduce(0) { max($0, $1?.power ?? 0) }
            return clear[index].flatMap { $0.power > max(loud * quietShare, recent * echoShare) ? $0.pitch : nil }
        }
    }

    /// Silences the runs that are too short to be notes, or short and far from everything near them.
    private static func withoutStrays(_ pitches: [Float?]) -> [Float?] {
        var kept: [Float?] = pitches
        var start: Int = 0
        for end in pitches.indices {
            guard let pitch = pitches[end] else {
                start = end + 1
                continue
            }
            if end + 1 < pitches.count, let next = pitches[end + 1], abs(next - pitch) < largestGlide { continue }
            let run: Range<Int> = start..<end + 1
            start = end + 1
            guard run.count <= longestStray else { continue }
            let nearby: [Float] = pitches[max(0, end - neighbourhood)..<min(pitches.count, end + neighbourhood)]
                .compactMap { $0 }
            let middle: Float = pitches[run.lowerBound + run.count / 2] ?? pitch
            if run.count < shortestRun || abs(middle - (nearby.median ?? middle)) > strayDistance {
                kept.replaceSubrange(run, with: repeatElement(nil, count: run.count))
            }
        }
        return kept
    }

    private static func frames(pitches: [Float?], powers: [Float]) -> [PitchFrame] {
        pitches.indices.map { index in
            guard let pitch = pitches[index] else { return PitchFrame() }
            guard index > 0, pitches[index - 1] != nil else { return PitchFrame(pitch: pitch, isOnset: true) }
            let dip: Float = powers[index - 1]
            let before: Float = powers[max(0, index - 4)..<index].max() ?? 0
            let after: Float = powers[index...].prefix(3).max() ?? 0
            let isLowest: Bool = dip <= powers[index] && dip < powers[max(0, index - 2)]
            return PitchFrame(pitch: pitch, isOnset: isLowest && dip < dipShare * min(before, after))
        }
    }
}
