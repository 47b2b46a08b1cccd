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
        let format: StreamFormat = StreamFormat(sampleRate: sampleRate, channels: 2)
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
