/// What was heard in a recording: one pitch a frame.
package struct Melody: Equatable, Sendable {
    /// Seconds from one frame to the next.
    package static let frameDuration: Double = 0.032

    private static let fewestSubstantialFrames: Int = Int(2.5 / frameDuration)
    /// A stored frame is 15 bits of pitch in these steps, under one bit for an onset. A rest is 0, then its frames.
    private static let stepsPerSemitone: Float = 64
    private static let onsetBit: UInt16 = 0x8000
    /// A day and a half. Stored bytes that claim more are damaged.
    private static let mostFrames: Int = 1 << 22

    let frames: [PitchFrame]

    /// Listens to mono samples, or gives nil when they hold no melody: silence, noise, speech, or under a second.
    ///
    /// Any rate and any values are safe. Samples that are not finite count as silence.
    package init?(samples: [Float], sampleRate: Int) {
        var tracker: MelodyTracker = MelodyTracker(sampleRate: sampleRate)
        tracker.append(samples)
        guard let melody = tracker.finish() else { return nil }
        self = melody
    }

    /// Keeps the frames as precisely as they are stored, so that storing a melody never changes its matches.
    init(frames: [PitchFrame]) {
        self.frames = frames.map { Self.frame(from: Self.word(for: $0)) }
    }

    /// Reads what `encoded` wrote, or gives nil for bytes that are damaged or from another method.
    package init?(encoded: [UInt8]) {
        guard let frames = encoded.withUnsafeBytes(Self.frames(in:)), frames.contains(where: { $0.pitch != nil })
        else { return nil }
        self.frames = frames
    }

    /// Whether stored bytes are exactly what `encoded` gives for the melody in them.
    package static func isWhole(_ encoded: [UInt8]) -> Bool { Melody(encoded: encoded)?.encoded == encoded }

    /// The bytes to store, about 100 a second: an index for `MelodyLibrary`, then the frames.
    package var encoded: [UInt8] {
        var bytes: [UInt8] = IndexFormat.encode([Line(Contour(frames))])
        var words: [UInt16] = []
        for word in frames.map(Self.word(for:)) {
            if word == 0, words.count >= 2, words[words.count - 2] == 0, words[words.count - 1] < .max {
                words[words.count - 1] += 1
            } else {
                words += word == 0 ? [0, 1] : [word]
            }
        }
        bytes.append(littleEndian: UInt32(clamping: words.count))
        for word in words {
            bytes.append(littleEndian: word)
        }
        return bytes
    }

    /// MIDI semitones for each frame, nil in rests.
    package var pitches: [Float?] { frames.map(\.pitch) }

    /// For each frame, whether the sound starts afresh there.
    package var onsets: [Bool] { frames.map(\.isOnset) }

    /// Whether there is enough of it to be sure of anything. Under 2.5 seconds fit many tunes by chance.
    package var isSubstantial: Bool { frames.count { $0.pitch != nil } >= Self.fewestSubstantialFrames }

    private static func frames(in encoded: UnsafeRawBufferPointer) -> [PitchFrame]? {
        var reader: IndexReader = IndexReader(encoded)
        guard IndexFormat.readLines(from: &reader) != nil, let count = reader.read(UInt32.self),
            let words = reader.take(2 * Int(count)), reader.isAtEnd
        else { return nil }
        reader = IndexReader(words)
        var frames: [PitchFrame] = []
        while let word = reader.read(UInt16.self) {
            guard let length = word == 0 ? reader.read(UInt16.self) : 1, frames.count < mostFrames else { return nil }
            frames += repeatElement(frame(from: word), count: Int(length))
        }
        return frames
    }

    private static func word(for frame: PitchFrame) -> UInt16 {
        guard let pitch = frame.pitch else { return 0 }
        return UInt16((pitch.clamped(to: 1...127) * stepsPerSemitone).nearestInteger) | (frame.isOnset ? onsetBit : 0)
    }

    private static func frame(from word: UInt16) -> PitchFrame {
        let steps: UInt16 = word & ~onsetBit
        guard steps > 0 else { return PitchFrame() }
        return PitchFrame(pitch: min(127, Float(steps) / stepsPerSemitone), isOnset: word & onsetBit != 0)
    }
}
