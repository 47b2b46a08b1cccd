/// What was heard in a recording of a band: in each frame, a few pitches that may be the tune, and how likely each is.
///
/// No one line is picked, since every wrong pick would be lost for good. A hum finds its own way through the map.
package struct SongMap: Equatable, Sendable {
    /// A fifth pitch in a frame named no more songs.
    static let pitchesPerFrame: Int = 4
    /// A pitch is stored as a byte of these steps above `lowestPitch`, then a byte of weight.
    static let stepsPerSemitone: Int = 5
    /// G2, in MIDI semitones. Below it is the bass.
    static let lowestPitch: Int = 43
    private static let frameSize: Int = 2 * pitchesPerFrame

    /// The bytes to store, 250 a second. Frames are as far apart as a melody's.
    package private(set) var encoded: [UInt8] = []

    init() {}

    /// Reads what `encoded` gave, or gives nil if the bytes are not whole frames.
    package init?(encoded: [UInt8]) {
        guard encoded.count.isMultiple(of: Self.frameSize) else { return nil }
        self.encoded = encoded
    }

    var frameCount: Int { encoded.count / Self.frameSize }

    /// Adds a frame whose strengths are from 0 to 1.
    mutating func append(_ frame: SalientPitches) {
        for place in 0..<Self.pitchesPerFrame {
            let steps: Float = (frame.pitches[place] - Float(Self.lowestPitch)) * Float(Self.stepsPerSemitone)
            encoded.append(UInt8(clamping: steps.nearestInteger))
            encoded.append(UInt8(clamping: (frame.strengths[place] * 255).nearestInteger))
        }
    }

    /// One of a frame's pitches, in steps above `lowestPitch`, and its weight from 0 to 1.
    @inline(__always)
    subscript(frame frame: Int, place place: Int) -> (steps: Int, weight: Float) {
        let offset: Int = frame * Self.frameSize + 2 * place
        return (Int(encoded[offset]), Float(encoded[offset + 1]) / 255)
    }
}
