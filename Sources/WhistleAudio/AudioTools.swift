import WhistleSystem

/// Decodes, encodes, records and plays sound.
///
/// Every method may run on many threads at once, even on one file. Files must be seekable; their positions are
/// neither used nor moved, and their names play no part. Sound passes through in small blocks.
package struct AudioTools: Sendable {
    let helpers: Helpers

    /// Helper programs are found in, and run with, `environment`. Nothing is looked up until it is needed.
    package init(environment: Environment) { helpers = Helpers(environment: environment) }

    /// Decodes all of `file`, and describes it.
    ///
    /// A file that is cut short or damaged either throws or comes with warnings.
    /// - Throws: `AudioError.tooLong` as soon as it is clear that the recording lasts more than `seconds`, and
    ///   `.tooManySamples` likewise.
    package func inspect(_ file: File, limit seconds: Double) throws -> AudioSummary {
        let decoder = try Decoder(file, helpers: helpers)
        guard decoder.leastDuration <= seconds else { throw AudioError.tooLong }
        try SampleLimit.check(decoder)
        var waveform = Waveform()
        while let block = try decoder.read() {
            guard decoder.duration <= seconds else { throw AudioError.tooLong }
            guard decoder.position * decoder.format.channels <= SampleLimit.samples else {
                throw AudioError.tooManySamples
            }
            waveform.add(block)
        }
        guard decoder.duration > 0 else { throw decoder.reasonForNoSound }
        let tags = Tags(of: file, decoder.layout)
        let log: FFmpegLog? = decoder.ffmpeg?.log
        let dates: [String?] = [decoder.layout.dateTag] + tags.texts("DATE") + (log?.dateTags ?? [])
        return AudioSummary(
            duration: decoder.duration, sampleRate: decoder.format.sampleRate, channels: decoder.format.channels,
            fileEnding: decoder.layout.ending, recorded: dates.compactMap { $0.flatMap(DateTag.parse) }.first,
            title: tags.texts("TITLE").first ?? log?.title, waveform: waveform.levels,
            warnings: decoder.damage.map { [$0.description] } ?? [])
    }

    /// Starts to read the part as one channel at no more than 48 kHz.
    package func openMono(_ file: File, part: AudioPart) throws -> MonoSound {
        let decoder = try Decoder(file, helpers: helpers)
        try SampleLimit.check(decoder)
        return MonoSound(try Excerpt(part, of: decoder))
    }

    /// Writes the part to the empty file `output`, without the original's tags, and returns the seconds written.
    ///
    /// Channels, rate and depth stay as they are wherever `format` can hold them.
    package func convert(_ file: File, part: AudioPart, to format: AudioFormat, into output: File) throws -> Double {
        try convert(file, part: part, as: Encoding(format: format), into: output)
    }

    /// Writes an MP3 without tags, which every browser plays and seeks in, to the empty file `output`.
    package func convertForBrowsers(_ file: File, into output: File) throws {
        _ = try convert(file, part: .whole, as: .forBrowsers, into: output)
    }

    /// Writes the mono samples that `blocks` gives until it returns nil, and returns the seconds written.
    package func encode(
        sampleRate: Int, to format: AudioFormat, into output: File, blocks: () -> [Float]?
    ) throws -> Double {
        let mono = StreamFormat(sampleRate: sampleRate, channels: 1)
        try mono.checkForWriting()
        return try withoutActuallyEscaping(blocks) { blocks in
            let sound = GeneratedSound(format: mono, blocks: blocks)
            return try Encoding(format: format).write(sound, into: output, helpers: helpers)
        }
    }

    /// Plays the part through the first player that works, or the one that `WHISTLE_PLAYER` names.
    ///
    /// Returns at the end, or as soon as `Interrupts.isPending`; the signal is left for the caller to take.
    package func play(_ file: File, part: AudioPart) throws {
        try Playback(helpers: helpers).play { try Excerpt(part, of: Decoder(file, helpers: helpers)) }
    }

    /// Starts the first recorder that delivers sound, or the one that `WHISTLE_RECORDER` names.
    package func openMicrophone(device: String?) throws -> Microphone {
        try Recorder.openFirst(device: device, helpers: helpers)
    }

    /// Finds what is installed, without starting any of it.
    package func survey() -> AudioSurvey {
        AudioSurvey(
            libsndfileVersion: SoundFile.libraryVersion, ffmpeg: helpers.ffmpeg,
            recorders: Recorder.installed(helpers).map(\.kind.rawValue),
            players: Player.installed(helpers).map(\.kind.rawValue))
    }

    private func convert(_ file: File, part: AudioPart, as encoding: Encoding, into output: File) throws -> Double {
        let excerpt = try Excerpt(part, of: Decoder(file, helpers: helpers))
        var peak: Double = 1
        if excerpt.format.depth.isFloatingPoint, !encoding.streamFormat(for: excerpt.format).depth.isFloatingPoint {
            // A float recording may go far over full scale. Turning it down keeps what clipping would ruin.
            let rehearsal = try Excerpt(part, of: Decoder(file, helpers: helpers))
            while let block = try rehearsal.read() { peak = max(peak, block[...].peak) }
        }
        return try encoding.write(excerpt, gain: 1 / peak, into: output, helpers: helpers)
    }
}

/// What this machine has for working with sound.
package struct AudioSurvey: Sendable {
    /// Such as `1.2.0`.
    package let libsndfileVersion: String
    package let ffmpeg: FilePath?
    /// The installed recorders, in the order in which they are tried.
    package let recorders: [String]
    /// The installed players, in the order in which they are tried.
    package let players: [String]
}

/// What decoding a whole recording showed.
package struct AudioSummary: Sendable {
    /// Seconds, from the frames that were decoded and not from a header.
    package let duration: Double
    package let sampleRate: Int
    package let channels: Int
    /// The ending that suits the bytes, such as `m4a`: 1 to 8 lower-case letters and digits.
    package let fileEnding: String
    /// The file's own date tag in seconds since 1970; nil if it has none, or one from a clock that was never set.
    package let recorded: Double?
    /// Its title tag, where a phone keeps a memo's name.
    package let title: String?
    /// Up to 200 peak levels from start to end, where 255 is full scale.
    package let waveform: [UInt8]
    /// Lower-case phrases that say why audio may be missing. Empty for an intact file.
    package let warnings: [String]
}

/// A stretch of a recording, in seconds.
package struct AudioPart: Sendable {
    package static let whole: AudioPart = AudioPart()

    package let start: Double
    package let length: Double?

    /// A part without a length, or one that reaches past the end, stops where the recording does.
    package init(start: Double = 0, length: Double? = nil) {
        self.start = start
        self.length = length
    }

    /// The frames that the part covers at `sampleRate`: at least one, whatever the numbers are.
    func frames(at sampleRate: Int) -> Range<Int> {
        func count(_ seconds: Double) -> Int {
            seconds > 0 ? Int(min(seconds * Double(sampleRate), 1e15).rounded()) : 0
        }
        return count(start)..<count(start) + max(1, count(length ?? .infinity))
    }
}

/// A format that can be written. The raw value is its usual ending.
package enum AudioFormat: String, CaseIterable, Sendable {
    case wav
    case flac
    case ogg
    case opus
    case mp3
    case m4a

    package var mediaType: String {
        switch self {
        case .wav: "audio/wav"
        case .flac: "audio/flac"
        case .ogg, .opus: "audio/ogg"
        case .mp3: "audio/mpeg"
        case .m4a: "audio/mp4"
        }
    }
}
