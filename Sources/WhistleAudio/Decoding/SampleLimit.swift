/// The most samples, as rate × channels × length, that a recording may have.
///
/// Silence takes next to no bytes, so a file's size does not bound the work of decoding it.
package enum SampleLimit {
    /// Two hours of 96 kHz stereo are 1.38 billion, and decode in a few seconds.
    package static let samples: Int = 1_400_000_000

    /// Up to this many samples a second, the limit on a recording's length comes first.
    private static let usualDensity: Int = 2 * 96_000

    /// Refuses a recording that its structure shows to be past the limit, before any of it is decoded.
    static func check(_ decoder: Decoder) throws {
        let format: StreamFormat = decoder.format
        guard format.samplesPerSecond > usualDensity else { return }
        // A header need not give a length, and nothing holds the file to the one that it gives.
        var seconds: Double = decoder.leastDuration
        if decoder.holdsFLAC {
            let frames: Int = try FLACFrame.countFrames(in: ByteReader(decoder.file))
            seconds = max(seconds, Double(frames) / Double(format.sampleRate))
        } else if decoder.ffmpeg != nil, let command = FFmpegCommand(decoder.helpers) {
            seconds = max(seconds, try command.span(of: decoder.file, decoder.layout))
        }
        if seconds * Double(format.samplesPerSecond) > Double(samples) { throw AudioError.tooManySamples }
    }
}
