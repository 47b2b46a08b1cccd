import WhistleSystem

/// A file of music whose structure is known. Nothing of it has been decoded.
package struct Music {
    /// What files of music are called, whether or not they can be read.
    private static let endings: Set<String> = [
        "aac", "ac3", "aif", "aifc", "aiff", "alac", "ape", "au", "caf", "dff", "dsf", "dts", "flac", "m4a", "m4b",
        "m4p", "mka", "mp2", "mp3", "mpc", "oga", "ogg", "opus", "shn", "tak", "tta", "w64", "wav", "wma", "wv",
    ]

    private let file: File
    private let layout: Layout
    private let helpers: Helpers

    fileprivate init(_ file: File, helpers: Helpers) throws {
        self.file = file
        self.helpers = helpers
        layout = try Layout(of: file, takesOthers: helpers.ffmpeg != nil)
    }

    /// Whether a file that could not be opened is no music at all, such as a cover or a playlist, as opposed to bad music.
    package static func isOtherFile(_ path: FilePath, failingWith error: any Error) -> Bool {
        let holdsNoSound: Bool = [.notAudio, .empty].contains(error as? AudioError)
        return holdsNoSound && !isNamedLikeMusic(path)
    }

    package static func isNamedLikeMusic(_ path: FilePath) -> Bool { endings.contains(path.ending ?? "") }

    /// The seconds that its structure promises; 0 where that does not tell.
    package var promisedDuration: Double { layout.promisedDuration }

    /// The seconds at which tracks begin, where a FLAC file's own blocks mark them.
    package var trackStarts: [Double] { layout.trackStarts }

    /// The SHA-256 of the bytes that hold the sound, which no change of the tags touches.
    package func soundHash() throws -> [UInt8] {
        let sound = Splice(layout.sound.map { .range($0) })
        var hasher = SHA256()
        var offset: Int = 0
        while case let block = try sound.read(1 << 18, at: offset, from: file), !block.isEmpty {
            hasher.update(block)
            offset += block.count
        }
        return hasher.digest
    }

    /// What TagLib reads. Without it, and for the kinds that it lacks, what ffmpeg or else libsndfile reports.
    package func tags() throws -> Tags {
        let kind: String = [.mp3, .adts].contains(layout.container) ? "mpeg" : "any"
        let read: Tags? = layout.container == .other ? nil : try Tags(of: file, as: kind, helpers: helpers)
        // Of TTA, TagLib reads the ID3 tags alone.
        if let read, layout.container != .trueAudio { return read }
        guard let command = FFmpegCommand(helpers) else { return read ?? Tags(of: file, layout) }
        return Tags(groups: (read?.groups ?? []) + Tags(ffmetadata: try command.metadata(of: file, layout)).groups)
    }

    /// Starts reading the sound in stereo at `sampleRate`.
    package func sound(sampleRate: Int) throws -> StereoSound {
        let format = StreamFormat(sampleRate: sampleRate, channels: 2)
        try format.checkForWriting()
        let command: FFmpegCommand? = FFmpegCommand(helpers, format: format)
        return StereoSound(try Decoder(file, helpers: helpers, preferring: command, layout: layout), format: format)
    }
}

/// Music that is being read.
package final class StereoSound {
    private let decoder: Decoder
    private let stereo: Converter

    fileprivate init(_ decoder: Decoder, format: StreamFormat) {
        self.decoder = decoder
        stereo = Converter(decoder, to: format)
    }

    /// The seconds read so far.
    package var duration: Double { decoder.duration }

    /// Why some of the sound may be missing. Final once `read()` has returned nil.
    package var warning: String? { decoder.damage?.description }

    /// The next frames, left and right by turns; nil at the end. A file that gives none at all throws.
    package func read() throws -> [Float]? {
        if let block = try stereo.read() { return block[...].converted { Float($0) } }
        guard duration > 0 else { throw decoder.reasonForNoSound }
        return nil
    }
}

// Music is long, and need not be exact to the frame. So ffmpeg reads it where it is installed: it resamples for next to
// nothing, decodes Opus in less than half of libsndfile's time, and seeks in every kind of file.
extension AudioTools {
    /// Walks the structure of `file`.
    package func openMusic(_ file: File) throws -> Music { try Music(file, helpers: helpers) }

    /// Plays the part as `play` does, without decoding what comes before it.
    package func playMusic(_ file: File, part: AudioPart) throws {
        try Playback(helpers: helpers).play { try Excerpt(seeking: part, in: file, helpers: helpers) }
    }

    /// Writes the part as `convertForBrowsers` does, without decoding what comes before it.
    package func convertMusicForBrowsers(_ file: File, part: AudioPart, into output: File) throws {
        let excerpt = try Excerpt(seeking: part, in: file, helpers: helpers)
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
