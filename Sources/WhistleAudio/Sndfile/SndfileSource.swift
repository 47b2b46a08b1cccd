import CSndfile
import WhistleSystem

/// One stream, decoded by libsndfile.
final class SndfileSource: Sound {
    let format: StreamFormat
    /// Whether libsndfile has reported an error.
    private(set) var hasStumbled: Bool = false
    private let sound: SoundFile
    private var position: Int = 0

    /// - Throws: `SoundFile.Failure` if libsndfile refuses the stream.
    init(_ stream: Splice, of file: File) throws {
        sound = try SoundFile(VirtualFile(reading: stream, of: file))
        let depth: StreamFormat.Depth =
            switch sound.subformat {
            case SF_FORMAT_PCM_S8, SF_FORMAT_PCM_U8: .bits8
            case SF_FORMAT_PCM_24, SF_FORMAT_ALAC_20, SF_FORMAT_ALAC_24: .bits24
            case SF_FORMAT_PCM_32, SF_FORMAT_ALAC_32: .bits32
            case SF_FORMAT_FLOAT: .float
            case SF_FORMAT_DOUBLE: .double
            default: .bits16
            }
        format = StreamFormat(sampleRate: Int(sound.info.samplerate), channels: Int(sound.info.channels), depth: depth)
        try format.check()
    }

    var dateTag: String? { sound.dateTag }

    /// The seconds that the header gives, or 0 where it does not know or libsndfile only guesses.
    var promisedDuration: Double { Double(promisedFrames ?? 0) / Double(format.sampleRate) }

    /// Whether fewer frames have come than a header that counts them exactly gives.
    var fellShort: Bool { sound.majorFormat == SF_FORMAT_FLAC && position < promisedFrames ?? 0 }

    private var promisedFrames: Int? {
        sound.majorFormat != SF_FORMAT_MPEG && sound.info.frames < ByteReader.hugeNumber ? Int(sound.info.frames) : nil
    }

    func read() throws -> [Double]? {
        // Asking for more than there is makes the FLAC decoder trip over a tag at the end.
        let wanted: Int = min(format.blockFrames, (promisedFrames ?? .max) - position)
        guard wanted > 0 else { return nil }
        var (samples, failure): ([Double], SoundFile.Failure?) = try sound.read(frames: wanted)
        if failure != nil { hasStumbled = true }
        if format.depth.isFloatingPoint || sound.majorFormat == SF_FORMAT_OGG { samples.silenceNonsense() }
        position += samples.count / format.channels
        return samples.isEmpty ? nil : samples
    }
}
