import WhistleSystem

/// All the sound in a file, whatever its kind.
///
/// libsndfile reads what it can, because it needs no process. Where it refuses, stumbles or stops early, ffmpeg takes
/// over from the same frame.
final class Decoder: Sound {
    /// Joined streams take the first one's format. From 8 kHz mono to 96 kHz 5.1, a block grows this much.
    private static let greatestExpansion: Int = 72

    let format: StreamFormat
    let file: File
    let helpers: Helpers
    private(set) var layout: Layout
    /// The streams that libsndfile has yet to open.
    private var waiting: ArraySlice<Splice>
    private var library: (source: SndfileSource, output: Converter)?
    private(set) var ffmpeg: FFmpegSource?
    private var hasTriedFFmpeg: Bool = false
    /// The sum of what the headers of the streams opened so far give.
    private(set) var headerDuration: Double = 0
    /// The frames before the next block.
    private(set) var position: Int = 0

    /// Opens `file`. With a `command`, ffmpeg reads it from the start, in that format and from that place, if it can.
    init(_ file: File, helpers: Helpers, preferring command: FFmpegCommand? = nil) throws {
        self.file = file
        self.helpers = helpers
        layout = try Layout(of: file)
        waiting = layout.streams.dropFirst()
        if let command, layout.suitsFFmpeg {
            let source: FFmpegSource = try FFmpegSource(command, on: file, layout: layout)
            format = source.format
            ffmpeg = source
            position = AudioPart(start: command.start).frames(at: format.sampleRate).lowerBound
            return
        }
        var refusal: SoundFile.Failure?
        do {
            if let source = try layout.streams.first.map({ try SndfileSource($0, of: file) }) {
                format = source.format
                begin(source)
                return
            }
        } catch let failure as SoundFile.Failure {
            refusal = failure
        }
        guard let command = FFmpegCommand(helpers) else { throw layout.failureWithoutFFmpeg(after: refusal) }
        let source: FFmpegSource = try FFmpegSource(command, on: file, layout: layout)
        format = source.format
        ffmpeg = source
    }

    func read() throws -> [Double]? {
        try Checkpoint.pass()
        guard let block = try readFromLibrary() ?? ffmpeg?.read() else { return nil }
        position += block.count / format.channels
        return block
    }

    private func readFromLibrary() throws -> [Double]? {
        while let (source, output) = library {
            let block: [Double]? = try output.read()
            if source.hasStumbled {
                // libsndfile also rejects Ogg pages that are merely timed oddly; their checksums are the better judge.
                if layout.container != .ogg { layout.note(block == nil ? .cutShort : .corrupt) }
                if try handOver() { return nil }
                layout.note(.beyondLibsndfile)
            }
            if let block { return block }
            if source.fellShort { layout.note(.cutShort) }
            try openNextStream()
        }
        return nil
    }

    private func openNextStream() throws {
        library = nil
        while let stream = waiting.popFirst() {
            do {
                let source: SndfileSource = try SndfileSource(stream, of: file)
                if source.format.samplesPerSecond * Self.greatestExpansion >= format.samplesPerSecond {
                    return begin(source)
                }
                layout.note(.corrupt)
            } catch is SoundFile.Failure, is AudioError {
                layout.note(.corrupt)
            }
        }
        if isShort { _ = try handOver() }
    }

    private func begin(_ source: SndfileSource) {
        library = (source, Converter(source, to: format))
        headerDuration += source.promisedDuration
        if layout.dateTag.flatMap(DateTag.parse) == nil { layout.dateTag = source.dateTag }
    }

    /// Lets ffmpeg go on from the present frame. False if it is missing or can do no better.
    private func handOver() throws -> Bool {
        guard !hasTriedFFmpeg, let command = FFmpegCommand(helpers, format: format) else { return false }
        hasTriedFFmpeg = true
        do {
            ffmpeg = try FFmpegSource(command, on: file, layout: layout)
        } catch AudioError.damaged, AudioError.notAudio, AudioError.empty {
            return false
        }
        ffmpeg?.framesToSkip = position
        library = nil
        return true
    }
}
