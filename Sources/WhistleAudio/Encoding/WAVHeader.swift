/// The 44 bytes before the samples of a 16-bit WAV.
struct WAVHeader {
    static let size: Int = 44

    let format: StreamFormat
    /// The bytes of sound; nil for "up to the end of the file".
    var length: Int?

    var bytes: [UInt8] {
        func words(_ values: Int...) -> [UInt8] { values.map { UInt32(clamping: $0).littleEndian }.bytes }
        let frameSize: Int = 2 * format.channels
        let length: Int = length ?? Int(UInt32.max)
        // The codec (1, PCM) with the channels, and the frame's size with the depth, share a word each.
        let description: [UInt8] = words(
            16, 1 | format.channels << 16, format.sampleRate, format.sampleRate * frameSize, frameSize | 16 << 16)
        return [
            Array("RIFF".utf8), words(length + Self.size - 8), Array("WAVEfmt ".utf8), description,
            Array("data".utf8), words(length),
        ].flatMap(\.self)
    }
}
