import WhistleSystem

// Music is long, and need not be exact to the frame. So ffmpeg reads it where it is installed: it resamples for next to
// nothing, decodes Opus in less than half of libsndfile's time, and seeks in every kind of file.
extension AudioTools {
    /// Starts reading `file` in stereo at `sampleRate`.
    package func openMusic(_ file: File, sampleRate: Int) throws -> Music {
        try Music(file, sampleRate: sampleRate, helpers: helpers)
    }

    /// Plays the part as `play` does, without decoding what comes before it.
    package func playMusic(_ file: File, part: AudioPart) throws {
        try Playback(helpers: helpers).play { try Excerpt(seeking: part, in: file, helpers: helpers) }
    }

    /// Writes the part as `convertForBrowsers` does, without decoding what comes before it.
    package func convertMusicForBrowsers(_ file: File, part: AudioPart, into output: File) throws {
        let excerpt: Excerpt = try Excerpt(seeking: part, in: file, helpers: helpers)
        _ = try Encoding.forBrowsers.write(excerpt, into: output, helpers: helpers)
    }
}

extension Excerpt {
    fileprivate convenience init(seeking part: AudioPart, in file: File, helpers: Helpers) throws {
        let command: FFmpegCommand? = FFmpegCommand(helpers, start: part.start)
        do {
            try self.init(part, of: Decoder(file, helpers: helpers, preferring: command))
        } catch AudioError.partOutOfRange {
            // A seek past the end does not tell where the end is.
            try self.init(part, of: Decoder(file, helpers: helpers))
        }
    }
}
