import WhistleSystem

/// A file of music that is being read: its tags, and its sound in stereo blocks.
package final class Music {
    /// What files of music are called, whether or not they can be read.
    private static let endings: Set<String> = [
        "aac", "ac3", "aif", "aifc", "aiff", "alac", "ape", "au", "caf", "dff", "dsf", "flac", "m4a", "m4b", "m4p",
        "mka", "mp2", "mp3", "mpc", "oga", "ogg", "opus", "tta", "w64", "wav", "wma", "wv",
    ]

    package let tags: Tags
    private let decoder: Decoder
    private let stereo: Converter

    init(_ file: File, sampleRate: Int, helpers: Helpers) throws {
        let format = StreamFormat(sampleRate: sampleRate, channels: 2)
        try format.checkForWriting()
        decoder = try Decoder(file, helpers: helpers, preferring: FFmpegCommand(helpers, format: format))
        stereo = Converter(decoder, to: format)
        tags = decoder.tags
    }

    /// Whether a file that could not be opened is no music at all, such as a cover or a playlist, as opposed to bad music.
    package static func isOtherFile(_ path: FilePath, failingWith error: any Error) -> Bool {
        let holdsNoSound: Bool = [.notAudio, .empty].contains(error as? AudioError)
        return holdsNoSound && !isNamedLikeMusic(path)
    }

    package static func isNamedLikeMusic(_ path: FilePath) -> Bool { endings.contains(path.ending ?? "") }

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

/// What a file's tags call its music. A tag that is missing or blank is nil; the others are the file's own words, trimmed.
package struct Tags: Equatable, Sendable {
    package var title: String?
    package var artist: String?
    package var album: String?

    package init() {}

    /// From the tags' bytes, each of which may end in a zero.
    init(title: ArraySlice<UInt8>?, artist: ArraySlice<UInt8>?, album: ArraySlice<UInt8>?) {
        self.title = title.flatMap(Self.text)
        self.artist = artist.flatMap(Self.text)
        self.album = album.flatMap(Self.text)
    }

    private static func text(_ bytes: ArraySlice<UInt8>) -> String? {
        let bytes: ArraySlice<UInt8> = bytes.prefix { $0 != 0 }
        // ID3v1 and WAV declare no charset, and Windows wrote most of them.
        let charset: Charset = Charset.utf8.decode(bytes).isValid ? .utf8 : .windows1252
        var text: Substring = String(decoding: charset.decode(bytes).utf8, as: UTF8.self).drop(while: \.isWhitespace)
        while text.last?.isWhitespace == true { text.removeLast() }
        return text.isEmpty ? nil : String(text)
    }
}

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
