import WhistleSignal

/// The pitch and the power of each frame, as one detector hears them.
struct PitchTrack {
    /// No note is shorter than this many frames; clicks and consonants are.
    private static let shortestRun: Int = 2
    /// The detector of tones makes no slips of an octave, so a leap that lasts is meant.
    private static let longestStrayTone: Int = 2
    /// Frames on each side that count as around a run, about a second.
    private static let neighbourhood: Int = 30

    /// MIDI semitones, nil in rests.
    let pitches: [Float?]
    let powers: [Float]

    init(voice periods: [Periods]) {
        pitches = Self.withoutStrays(VoicePath.pitches(through: periods), upTo: tuned.pitchTrack.longestStray)
        powers = periods.map(\.power)
    }

    init(tones: [Tone?]) {
        pitches = Self.withoutStrays(Self.pitches(of: tones), upTo: Self.longestStrayTone)
        powers = tones.map { $0?.power ?? 0 }
    }

    func frame(at index: Int) -> PitchFrame {
        guard let pitch = pitches[index] else { return PitchFrame() }
        guard index > 0, pitches[index - 1] != nil else { return PitchFrame(pitch: pitch, isOnset: true) }
        let dip: Float = powers[index - 1]
        let before: Float = powers[max(0, index - 4)..<index].max() ?? 0
        let after: Float = powers[index...].prefix(3).max() ?? 0
        let isLowest: Bool = dip <= powers[index] && dip < powers[max(0, index - 2)]
        return PitchFrame(pitch: pitch, isOnset: isLowest && dip < tuned.pitchTrack.dipShare * min(before, after))
    }

    private static func pitches(of tones: [Tone?]) -> [Float?] {
        let clear: [Tone?] = tones.map { $0?.isClear == true ? $0 : nil }
        let loud: Float = clear.compactMap { $0?.power }.quantile(0.9) ?? 0
        return clear.indices.map { index in
            let recent: Float = clear[max(0, index - tuned.pitchTrack.echoFrames)...index].reduce(0) {
                max($0, $1?.power ?? 0)
            }
            return clear[index].flatMap {
                $0.power > max(loud * tuned.pitchTrack.quietShare, recent * tuned.pitchTrack.echoShare) ? $0.pitch : nil
            }
        }
    }

    /// Silences the runs that are too short to be notes, or short and far from everything near them.
    private static func withoutStrays(_ pitches: [Float?], upTo longest: Int) -> [Float?] {
        var kept: [Float?] = pitches
        var start: Int = 0
        for end in pitches.indices {
            guard let pitch = pitches[end] else {
                start = end + 1
                continue
            }
            if end + 1 < pitches.count, let next = pitches[end + 1], abs(next - pitch) < tuned.pitchTrack.largestGlide {
                continue
            }
            let run: Range<Int> = start..<end + 1
            start = end + 1
            guard run.count <= longest else { continue }
            let nearby: [Float] = pitches[max(0, end - neighbourhood)..<min(pitches.count, end + neighbourhood)]
                .compactMap { $0 }
            let middle: Float = pitches[run.lowerBound + run.count / 2] ?? pitch
            if run.count < shortestRun || abs(middle - (nearby.median ?? middle)) > tuned.pitchTrack.strayDistance {
                kept.replaceSubrange(run, with: repeatElement(nil, count: run.count))
            }
        }
        return kept
    }
}
