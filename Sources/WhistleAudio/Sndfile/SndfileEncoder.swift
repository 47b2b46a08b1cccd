import CSndfile
import WhistleSystem

/// Writes WAV, FLAC, Ogg Vorbis, Opus or MP3 through libsndfile.
struct SndfileEncoder: Encoder {
    /// A WAV file counts its bytes in 32 bits.
    private static let largestWAV: Int = Int(UInt32.max)
    /// libsndfile spreads 320 to 32 kbit/s over the levels from 0 to 1; this is 128.
    private static let browserCompression: Double = 2.0 / 3
    /// The Vorbis encoder takes stack in proportion to the frames of one call.
    private static let mostFrames: Int = 16_384

    private let sound: SoundFile

    init(_ encoding: Encoding, _ format: StreamFormat, into output: File) throws {
        let code: Int =
            switch encoding.format {
            case .wav: SF_FORMAT_WAV | Self.subformat(format.depth, eightBits: SF_FORMAT_PCM_U8)
            case .flac: SF_FORMAT_FLAC | Self.subformat(format.depth, eightBits: SF_FORMAT_PCM_S8)
            case .ogg: SF_FORMAT_OGG | SF_FORMAT_VORBIS
            case .opus: SF_FORMAT_OGG | SF_FORMAT_OPUS
            case .mp3: SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III
            case .m4a: throw AudioError.needsFFmpeg("M4A")
            }
        var info = SF_INFO()
        info.samplerate = Int32(format.sampleRate)
        info.channels = Int32(format.channels)
        info.format = Int32(code)
        sound = try SoundFile(VirtualFile(writing: output), writing: info)
        // Without this, reading and writing scale differently, and 16 bits do not come back as they were.
        sound.set(SFC_SET_CLIPPING, true)
        if encoding.isForBrowsers {
            sound.set(SFC_SET_BITRATE_MODE, to: Int32(SF_BITRATE_MODE_CONSTANT))
            sound.set(SFC_SET_COMPRESSION_LEVEL, to: Self.browserCompression)
        }
    }

    func write(_ samples: [Double]) throws {
        let step: Int = Self.mostFrames * Int(sound.info.channels)
        for start in stride(from: 0, to: samples.count, by: step) {
            try sound.write(samples.count <= step ? samples : Array(samples[start...].prefix(step)))
        }
        if sound.majorFormat == SF_FORMAT_WAV, sound.bytes.size > Self.largestWAV {
            throw AudioError.cannotEncode("a WAV file holds at most 4 GB; choose FLAC")
        }
    }

    func finish() throws { try sound.close() }

    private static func subformat(_ depth: StreamFormat.Depth, eightBits: Int) -> Int {
        switch depth {
        case .bits8: eightBits
        case .bits16: SF_FORMAT_PCM_16
        case .bits24: SF_FORMAT_PCM_24
        case .bits32: SF_FORMAT_PCM_32
        case .float: SF_FORMAT_FLOAT
        case .double: SF_FORMAT_DOUBLE
        }
    }
}
