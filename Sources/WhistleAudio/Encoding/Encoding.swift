import WhistleSystem

/// Takes sound in blocks, and makes a file of it.
protocol Encoder {
    func write(_ samples: [Double]) throws
    /// Completes the file. Without this it is of no use.
    func finish() throws
}

/// A way to write sound, and what it can hold.
struct Encoding {
    /// MPEG-1 at a constant bit rate: the one kind of MP3 in which every browser seeks exactly.
    static let forBrowsers: Encoding = Encoding(format: .mp3, isForBrowsers: true)

    private static let opusRates: [Int] = [8_000, 12_000, 16_000, 24_000, 48_000]
    private static let mpeg1Rates: [Int] = [32_000, 44_100, 48_000]
    private static let mp3Rates: [Int] = [8_000, 11_025, 12_000, 16_000, 22_050, 24_000] + mpeg1Rates

    let format: AudioFormat
    var isForBrowsers: Bool = false

    /// The nearest to `source` that this encoding can hold.
    func streamFormat(for source: StreamFormat) -> StreamFormat {
        let rate: Int = source.sampleRate
        func atLeast(among rates: [Int]) -> Int { rates.filter { $0 >= rate }.min() ?? rates.max() ?? rate }
        let surround: Int = source.channels <= 8 ? source.channels : 2
        switch format {
        case .wav:
            return source
        case .flac:
            // A frame's header gives high rates in tens of hertz, in 16 bits.
            let fits: Bool = rate <= 65_535 || rate <= 655_350 && rate.isMultiple(of: 10)
            return StreamFormat(
                sampleRate: fits ? rate : atLeast(among: [96_000, 192_000, 384_000]), channels: surround,
                depth: source.depth == .bits8 || source.depth == .bits16 ? source.depth : .bits24)
        case .ogg:
            return StreamFormat(sampleRate: min(max(rate, 8_000), 192_000), channels: surround)
        case .opus:
            return StreamFormat(sampleRate: atLeast(among: Self.opusRates), channels: surround)
        case .mp3:
            let rates: [Int] = isForBrowsers ? Self.mpeg1Rates : Self.mp3Rates
            return StreamFormat(sampleRate: atLeast(among: rates), channels: min(source.channels, 2))
        case .m4a:
            return StreamFormat(sampleRate: atLeast(among: ADTSFrame.sampleRates), channels: surround)
        }
    }

    /// Writes all of `source` to `output`, and returns the seconds written.
    func write(_ source: any Sound, gain: Double = 1, into output: File, helpers: Helpers) throws -> Double {
        let target: StreamFormat = streamFormat(for: source.format)
        let sound = Converter(source, to: target)
        var frames: Int = 0
        do {
            let encoder: any Encoder =
                format == .m4a
                ? try AACEncoder(target, into: output, helpers: helpers)
                : try SndfileEncoder(self, target, into: output)
            while var block = try sound.read() {
                if !target.depth.isFloatingPoint { block.clip(gain: gain) }
                try encoder.write(block)
                frames += block.count / target.channels
            }
            guard frames > 0 else { throw AudioError.empty }
            try encoder.finish()
        } catch let failure as SoundFile.Failure {
            throw AudioError.cannotEncode(failure.message)
        }
        return Double(frames) / Double(target.sampleRate)
    }
}

/// Writes M4A through ffmpeg.
final class AACEncoder: Encoder {
    private let process: HelperProcess
    private let output: File

    init(_ format: StreamFormat, into output: File, helpers: Helpers) throws {
        guard let program = helpers.ffmpeg else { throw AudioError.needsFFmpeg("M4A") }
        // Two bits a sample is the 96 kbit/s a channel, at 48 kHz, at which AAC is hard to tell from its source.
        let bitRate: Int = 2 * min(format.sampleRate, 48_000) * format.channels
        let arguments: [String] = [
            "-nostdin", "-loglevel", "error", "-f", "f64le", "-ar", "\(format.sampleRate)", "-ac", "\(format.channels)",
            "-i", "pipe:0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "\(bitRate)", "-bitexact",
            "-movflags", "+faststart", "-f", "ipod", "-y", "file:/dev/stdout",
        ]
        process = try HelperProcess(program, arguments: arguments, helpers: helpers, input: .pipe, output: output)
        self.output = output
    }

    func write(_ samples: [Double]) throws {
        guard try !process.write(samples.bytes) else { return }
        try finish()
        throw AudioError.cannotEncode("ffmpeg stopped early")
    }

    func finish() throws {
        let exit: ChildProcess.Exit = try process.finish()
        // Some versions exit with 0 after a failed write.
        guard !exit.isSuccess || !process.complaints.isEmpty else { return }
        let failure: SystemError? = SystemError(writing: output, reportedIn: process.complaints, exit: exit)
        throw failure ?? AudioError.cannotEncode("ffmpeg: \(process.cause(of: exit))")
    }
}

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
