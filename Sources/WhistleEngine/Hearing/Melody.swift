import WhistleSignal
import WhistleSystem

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
        var listener = QueryListener(sampleRate: sampleRate, played: .nothing)
        listener.append(samples)
        guard let melody = listener.finish().melody else { return nil }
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

    /// The bytes to store, 100 to 200 a second: an index for `LineLibrary`, then the frames.
    package var encoded: [UInt8] {
        var bytes: [UInt8] = IndexFormat.encode(passages.map { Line(Contour(frames[$0])) })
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

    /// The seconds in which a pitch sounds.
    var sungSeconds: Float { Float(frames.count { $0.pitch != nil }) * Float(Self.frameDuration) }

    /// Whether there is enough of it to be sure of anything. Under 2.5 seconds fit many tunes by chance.
    package var isSubstantial: Bool { frames.count { $0.pitch != nil } >= Self.fewestSubstantialFrames }

    private static func frames(in encoded: UnsafeRawBufferPointer) -> [PitchFrame]? {
        var reader = IndexReader(encoded)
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

    /// What is searched for unless a person chooses otherwise. More would seldom name anything that this does not.
    package static let openingSeconds: Double = 30

    /// Frames of one phrase: about two and a half seconds at least, and eleven at most.
    private static let phraseLengths: ClosedRange<Int> = 80...350
    /// Without a rest of a second, a phrase lasts for six seconds at least, which is enough to name it.
    private static let clearRest: Int = 32
    private static let shortestUnbrokenPhrase: Int = 190
    /// A passage reaches back so far from its last phrase, so that any hum of eight seconds lies within one.
    private static let leadingFrames: Int = 250

    /// The seconds of its notes, and of the short rests between them.
    package var length: Double { Double(frames.melodyLength) * Self.frameDuration }

    /// Its first so many seconds of melody, at their times in the recording.
    package func prefix(seconds: Double) -> Melody {
        var left: Int = max(1, Int(seconds / Self.frameDuration))
        for stretch in frames.stretches(partedBy: PitchFrame.longestRest) {
            guard stretch.count < left else { return Melody(frames: Array(frames[..<(stretch.lowerBound + left)])) }
            left -= stretch.count
        }
        return self
    }

    /// The first half minute of melody wherever it lies, with talk and long pauses cut short.
    package func opening() -> Melody {
        var resting: Int = 0
        return Melody(
            frames: prefix(seconds: Self.openingSeconds).frames.filter { frame in
                resting = frame.pitch == nil ? resting + 1 : 0
                return resting <= Tunefulness.longestPause
            })
    }

    /// What was heard during some seconds of the recording, with times from their start.
    package func part(_ seconds: Range<Double>) -> Melody {
        let frame: (Double) -> Int = { Int($0.clamped(to: 0...1e9) / Self.frameDuration + 0.5) }
        return Melody(
            frames: Array(frames[(frame(seconds.lowerBound)..<frame(seconds.upperBound)).clamped(to: frames.indices)]))
    }

    /// All of the melody in parts that are short enough to hold one tune each, cut at its longest rests.
    package var phrases: [Range<Double>] {
        framesOfPhrases.map { Double($0.lowerBound) * Self.frameDuration..<Double($0.upperBound) * Self.frameDuration }
    }

    private var framesOfPhrases: [Range<Int>] {
        frames.stretches(partedBy: Tunefulness.longestPause).flatMap(phrases)
    }

    /// The frames of each line that is searched. A long memo holds many tunes, each at its own pace, so it has a line
    /// for each phrase, with those that lead up to it.
    private var passages: [Range<Int>] {
        guard length > Self.openingSeconds else { return [frames.indices] }
        let phrases: [Range<Int>] = framesOfPhrases
        return phrases.dropFirst().map { phrase in
            let first: Range<Int>? = phrases.last { phrase.lowerBound - $0.lowerBound >= Self.leadingFrames }
            return (first?.lowerBound ?? 0)..<phrase.upperBound
        }
    }

    private func phrases(in stretch: Range<Int>) -> [Range<Int>] {
        var phrases: [Range<Int>] = []
        var rest: Range<Int> = stretch
        while let pause = pause(endingPhraseOf: rest) {
            phrases.append(rest.lowerBound..<pause.lowerBound)
            rest = pause.upperBound..<rest.upperBound
        }
        return phrases + [rest]
    }

    /// The rest after the first phrase of a stretch, which may be empty; nil if the stretch is one phrase.
    private func pause(endingPhraseOf stretch: Range<Int>) -> Range<Int>? {
        let shortest: Int = Self.phraseLengths.lowerBound
        let latest: Int = min(stretch.lowerBound + Self.phraseLengths.upperBound, stretch.upperBound - shortest)
        let runs: [Range<Int>] = frames[stretch.prefix(Self.phraseLengths.upperBound + shortest)].stretches(partedBy: 0)
        let pauses: [Range<Int>] = zip(runs, runs.dropFirst()).map { $0.upperBound..<$1.lowerBound }.filter { pause in
            let least: Int = pause.count >= Self.clearRest ? shortest : Self.shortestUnbrokenPhrase
            return pause.lowerBound - stretch.lowerBound >= least && pause.lowerBound <= latest
        }
        let longest: Range<Int>? = pauses.max { $0.count < $1.count }
        guard stretch.count > Self.phraseLengths.upperBound else {
            return longest.flatMap { $0.count >= Self.clearRest ? $0 : nil }
        }
        let middle: Int = stretch.lowerBound + min(stretch.count, 3 * Self.shortestUnbrokenPhrase) / 2
        return longest ?? middle..<middle
    }
}
