/// Turns up to about half a minute of sound into one pitch a frame, leaving out whatever is no melody.
///
/// The constants of tracking are those that ranked real hums best; docs/matching.md says how they were chosen.
enum PitchTracker {
    /// Below these rates little of a whistle or a voice survives, and no recorder goes above them.
    static let sampleRates: ClosedRange<Int> = 4_000...10_000_000

    /// The frames of the sound, or none if it is under a second.
    static func track(samples: [Float], sampleRate: Int) -> [PitchFrame] {
        guard sampleRates.contains(sampleRate), samples.count >= sampleRate else { return [] }
        let detections: Detections = Detections(DecimatedSamples(samples: samples, sampleRate: sampleRate))
        let voice: PitchTrack = PitchTrack(voice: detections.periods)
        let tones: PitchTrack = PitchTrack(tones: detections.tones)
        let singing: [Float] = Singing.odds(of: voice, in: detections)
        let sounds: [SoundKind] = SoundKind.kinds(singing: singing, tones: tones, in: detections)
        var frames: [PitchFrame] = sounds.indices.map { index in
            switch sounds[index] {
            case .other: PitchFrame()
            case .song: voice.frame(at: index)
            case .tone: tones.frame(at: index)
            }
        }
        for scrap in Tunefulness.scraps(in: frames) {
            frames.replaceSubrange(scrap, with: repeatElement(PitchFrame(), count: scrap.count))
        }
        for stretch in frames.stretches(partedBy: Tunefulness.longestPause) {
            guard !Tunefulness.isMelody(frames[stretch], sounds: sounds[stretch], singing: singing[stretch]) else {
                continue
            }
            frames.replaceSubrange(stretch, with: repeatElement(PitchFrame(), count: stretch.count))
        }
        return frames
    }
}
