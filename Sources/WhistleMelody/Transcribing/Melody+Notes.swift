extension Melody {
    /// The notes that were heard, with their times in the recording, in the singer's own tuning rounded to semitones.
    package var notes: [Note] {
        let held: [HeldPitch] = frames.stretches(partedBy: 0).flatMap { run in
            let starts: [Int] = [run.lowerBound] + run.dropFirst().filter { frames[$0].isOnset }
            return zip(starts, starts.dropFirst() + [run.upperBound]).flatMap { HeldPitch.all(in: frames[$0..<$1]) }
        }
        return zip(held, Intonation.semitones(of: held)).map { held, pitch in
            Note(
                pitch: pitch.clamped(to: 0...127), start: Double(held.frames.lowerBound) * Self.frameDuration,
                duration: Double(held.frames.count) * Self.frameDuration)
        }
    }
}
