import WhistleSystem

/// All the sound in a file, whatever its kind.
///
/// libsndfile reads what it can, because it needs no process. Where it refuses, stumbles or stops early, ffmpeg takes
/// over from the same frame.
final class Decoder: Sound {
    /// Joined streams take the first one's format. From 8 kHz mono to 96 kHz 5.1, a block grows this much.
    private static let greatestExpansion: Int = 72
    /// -40 dB. Cutters and encoders leave half a frame after a song has died away; a broken copy stops in its midst.
    private static let audible: Double = 0.01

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
    private var headerDuration: Double = 0
    /// The frames before the next block.
    private(set) var position: Int = 0
    /// The greatest magnitude in the last tenth of a second, of a file that ends inside a frame.
    private var lastPeak: Double = 0

    /// Opens `file`. With a `command`, ffmpeg reads it from the start, in that format and from that place, if it can.
    init(_ file: File, helpers: Helpers, preferring command: FFmpegCommand? = nil, layout known: Layout? = nil) throws {
        self.file = file
        self.helpers = helpers
        layout = try known ?? Layout(of: file, takesOthers: command != nil)
        waiting = layout.streams.dropFirst()
        if let command, layout.suitsFFmpeg {
            let source = try FFmpegSource(command, on: file, layout: layout)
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
        let source = try FFmpegSource(command, on: file, layout: layout)
        format = source.format
        ffmpeg = source
    }

    func read() throws -> [Double]? {
        try Checkpoint.pass()
        guard let block = try readFromLibrary() ?? ffmpeg?.read() else { return nil }
        position += block.count / format.channels
        if layout.endsInFrame, !block.isEmpty { lastPeak = block.suffix(format.samplesPerSecond / 10).peak }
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
                let source = try SndfileSource(stream, of: file)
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

    var holdsFLAC: Bool { layout.container == .flac || ffmpeg?.log.codec == "flac" }

    /// The seconds read so far.
    var duration: Double { Double(position) / Double(format.sampleRate) }

    /// The seconds that there will be at least, if the file is as intact as it looks.
    var leastDuration: Double { layout.damage == nil ? promisedDuration - Layout.slack : 0 }

    /// Why sound may be missing. Final once `read()` has returned nil.
    var damage: Damage? {
        if let damage = layout.damage { return damage }
        if isShort { return .shortRead(decoded: duration, promised: promisedDuration) }
        if layout.endsInFrame, position == 0 || lastPeak > Self.audible { return .cutShort }
        let hasComplaint: Bool = ffmpeg?.hasFailed == true || trustedLog?.hasTornPacket == true
        return hasComplaint && !isAllThere ? .corrupt : nil
    }

    /// Whether the sound is known to be whole, so that what ffmpeg complained of was a tag or stray bytes.
    private var isAllThere: Bool {
        let stated: Double = max(layout.promisedDuration, trustedLog?.promisedDuration ?? 0)
        let wasCounted: Bool = [.mp3, .adts, .ogg].contains(layout.container)
        if ffmpeg?.log.codec?.hasPrefix("pcm_") == true, !layout.streams.isEmpty { return true }
        // ffmpeg gives lengths to a hundredth of a second.
        return stated > 0 && (wasCounted || duration >= stated - 0.01)
    }

    /// What to throw when the file gave no frames at all.
    var reasonForNoSound: AudioError { damage.map { .damaged($0.cause) } ?? .empty }

    private var trustedLog: FFmpegLog? { layout.container.isJudgedByFFmpeg ? ffmpeg?.log : nil }

    private var promisedDuration: Double {
        // WMA's length counts up to two frames of codec delay, of 64 ms each at worst.
        max(layout.promisedDuration, headerDuration, (trustedLog?.promisedDuration ?? 0) - 0.13)
    }

    private var isShort: Bool { duration < promisedDuration - Layout.slack }
}

extension Layout {
    /// Whether ffmpeg can be left to read and seek in the file. It takes a big-endian WAV for noise, needs help with AMR,
    /// and loses or adds sound between the pieces that libsndfile can be given one by one.
    var suitsFFmpeg: Bool { !isBigEndianWAV && !holdsAMR && (!isInPieces || streams.isEmpty) }

    /// Why the file cannot be read where there is no ffmpeg, given what libsndfile said if it was asked.
    func failureWithoutFFmpeg(after refusal: SoundFile.Failure?) -> AudioError {
        if let refusal, !refusal.isUnsupported { return .damaged(damage?.cause ?? refusal.message) }
        let isUsuallyRead: Bool = refusal != nil || [.ogg, .mp3].contains(container)
        return .needsFFmpeg((isUsuallyRead ? "this kind of " : "") + ending.uppercased())
    }
}

/// The most samples, as rate × channels × length, that a recording may have.
///
/// Silence takes next to no bytes, so a file's size does not bound the work of decoding it.
package enum SampleLimit {
    /// Two hours of 96 kHz stereo are 1.38 billion, and decode in a few seconds.
    package static let samples: Int = 1_400_000_000

    /// Up to this many samples a second, the limit on a recording's length comes first.
    private static let usualDensity: Int = 2 * 96_000

    /// Refuses a recording that its structure shows to be past the limit, before any of it is decoded.
    static func check(_ decoder: Decoder) throws {
        let format: StreamFormat = decoder.format
        guard format.samplesPerSecond > usualDensity else { return }
        // A header need not give a length, and nothing holds the file to the one that it gives.
        var seconds: Double = decoder.leastDuration
        if decoder.holdsFLAC {
            let frames: Int = try FLACFrame.countFrames(in: ByteReader(decoder.file))
            seconds = max(seconds, Double(frames) / Double(format.sampleRate))
        } else if decoder.ffmpeg != nil, let command = FFmpegCommand(decoder.helpers) {
            seconds = max(seconds, try command.span(of: decoder.file, decoder.layout))
        }
        if seconds * Double(format.samplesPerSecond) > Double(samples) { throw AudioError.tooManySamples }
    }
}
