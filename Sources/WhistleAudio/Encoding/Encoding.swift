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
    static let forBrowsers: Encoding = Encoding(.mp3, isForBrowsers: true)

    private static let opusRates: [Int] = [8_000, 12_000, 16_000, 24_000, 48_000]
    private static let mpeg1Rates: [Int] = [32_000, 44_100, 48_000]
    private static let mp3Rates: [Int] = [8_000, 11_025, 12_000, 16_000, 22_050, 24_000] + mpeg1Rates

    let format: AudioFormat
    let isForBrowsers: Bool

    init(_ format: AudioFormat, isForBrowsers: Bool = false) {
        self.format = format
        self.isForBrowsers = isForBrowsers
    }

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
        let sound: Converter = Converter(source, to: target)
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
