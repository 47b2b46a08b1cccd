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
        let decoder: Decoder = try Decoder(file, helpers: helpers)
        guard decoder.leastDuration <= seconds else { throw AudioError.tooLong }
        try SampleLimit.check(decoder)
        var waveform: Waveform = Waveform()
        while let block = try decoder.read() {
            guard decoder.duration <= seconds else { throw AudioError.tooLong }
            guard decoder.position * decoder.format.channels <= SampleLimit.samples else {
                throw AudioError.tooManySamples
            }
            waveform.add(block)
        }
        guard decoder.duration > 0 else { throw decoder.reasonForNoSound }
        return AudioSummary(
            duration: decoder.duration, sampleRate: decoder.format.sampleRate, channels: decoder.format.channels,
            fileEnding: decoder.fileEnding, recorded: decoder.recorded, waveform: waveform.levels,
            warnings: decoder.damage.map { [$0.description] } ?? [])
    }

    /// Starts to read the part as one channel at no more than 48 kHz.
    package func openMono(_ file: File, part: AudioPart) throws -> MonoSound {
        let decoder: Decoder = try Decoder(file, helpers: helpers)
        try SampleLimit.check(decoder)
        return MonoSound(try Excerpt(part, of: decoder))
    }

    /// Writes the part to the empty file `output`, without the original's tags, and returns the seconds written.
    ///
    /// Channels, rate and depth stay as they are wherever `format` can hold them.
    package func convert(_ file: File, part: AudioPart, to format: AudioFormat, into output: File) throws -> Double {
        try convert(file, part: part, as: Encoding(format), into: output)
    }

    /// Writes an MP3 without tags, which every browser plays and seeks in, to the empty file `output`.
    package func convertForBrowsers(_ file: File, into output: File) throws {
        _ = try convert(file, part: .whole, as: .forBrowsers, into: output)
    }

    /// Writes the mono samples that `blocks` gives until it returns nil, and returns the seconds written.
    package func encode(
        sampleRate: Int, to format: AudioFormat, into output: File, blocks: () -> [Float]?
    ) throws -> Double {
        let mono: StreamFormat = StreamFormat(sampleRate: sampleRate, channels: 1)
        try mono.checkForWriting()
        return try withoutActuallyEscaping(blocks) { blocks in
            try Encoding(format).write(GeneratedSound(format: mono, blocks: blocks), into: output, helpers: helpers)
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
        let excerpt: Excerpt = try Excerpt(part, of: Decoder(file, helpers: helpers))
        var gain: Double = 1
        if excerpt.format.depth.isFloatingPoint, !encoding.streamFormat(for: excerpt.format).depth.isFloatingPoint {
            // A float recording may go far over full scale. Turning it down keeps what clipping would ruin.
            gain = 1 / max(1, try Excerpt(part, of: Decoder(file, helpers: helpers)).peak())
        }
        return try encoding.write(excerpt, gain: gain, into: output, helpers: helpers)
    }
}
