/// The shape of a stream of samples.
struct StreamFormat: Equatable {
    /// How the samples are stored in a file. Lossy formats count as 16 bits.
    enum Depth {
        case bits8
        case bits16
        case bits24
        case bits32
        case float
        case double

        var isFloatingPoint: Bool { self == .float || self == .double }
    }

    var sampleRate: Int
    var channels: Int
    var depth: Depth = .bits16

    /// Whether a real recorder could have made this. The bounds also cap the size of a resampled block.
    var isPlausible: Bool { (1_000...768_000).contains(sampleRate) && (1...64).contains(channels) }

    var samplesPerSecond: Int { sampleRate * channels }

    /// Frames in a block of about 16,000 samples, which stays in the processor's cache.
    var blockFrames: Int { max(1, 16_384 / max(1, channels)) }

    /// - Throws: `AudioError.damaged` unless this, which a file gave, is plausible.
    func check() throws(AudioError) {
        guard isPlausible else { throw .damaged("its header says \(channels) channels at \(sampleRate) Hz") }
    }

    /// - Throws: `AudioError.cannotEncode` unless this, which a caller chose, is plausible.
    func checkForWriting() throws(AudioError) {
        guard isPlausible else { throw .cannotEncode("\(sampleRate) Hz is not a usable sample rate") }
    }
}

/// Sound that is read once, from start to end.
///
/// Samples are doubles, which hold every stored depth exactly. Full scale is 1, and channels are interleaved in the
/// order that WAV gives them.
protocol Sound: AnyObject {
    var format: StreamFormat { get }

    /// The next whole frames, or nil at the end.
    func read() throws -> [Double]?
}

/// Mono sound that comes from a closure.
final class GeneratedSound: Sound {
    let format: StreamFormat
    private let blocks: () -> [Float]?

    init(format: StreamFormat, blocks: @escaping () -> [Float]?) {
        self.format = format
        self.blocks = blocks
    }

    func read() -> [Double]? {
        var block: [Double]? = blocks()?.map(Double.init)
        block?.silenceNonsense()
        return block
    }
}

/// A part of a recording that is being read as one channel. Channels in opposite phase add up instead of cancelling.
package final class MonoSound {
    /// Pitch tracking gains nothing from a higher rate.
    private static let highestRate: Int = 48_000

    package let sampleRate: Int
    private let mono: Converter

    init(_ excerpt: Excerpt) {
        sampleRate = min(excerpt.format.sampleRate, Self.highestRate)
        mono = Converter(excerpt, to: StreamFormat(sampleRate: sampleRate, channels: 1))
    }

    /// The next samples; nil at the end.
    package func read() throws -> [Float]? { try mono.read().map { $0[...].converted { Float($0) } } }
}

/// A part of a recording, exact to the frame.
final class Excerpt: Sound {
    let format: StreamFormat
    private let decoder: Decoder
    private let frames: Range<Int>
    private var position: Int
    private var first: [Double]?

    /// - Throws: `AudioError.partOutOfRange` if the recording ends before the part starts.
    init(_ part: AudioPart, of decoder: Decoder) throws {
        self.decoder = decoder
        format = decoder.format
        position = decoder.position
        frames = part.frames(at: format.sampleRate)
        first = try read()
        guard first != nil else {
            throw decoder.duration > 0 ? .partOutOfRange(duration: decoder.duration) : decoder.reasonForNoSound
        }
    }

    func read() throws -> [Double]? {
        if let block = first.take() { return block }
        while position < frames.upperBound, let block = try decoder.read() {
            let span: Range<Int> = position..<position + block.count / format.channels
            let wanted: Range<Int> = span.clamped(to: frames)
            position = span.upperBound
            guard !wanted.isEmpty else { continue }
            if wanted == span { return block }
            let start: Int = (wanted.lowerBound - span.lowerBound) * format.channels
            return Array(block[start..<start + wanted.count * format.channels])
        }
        return nil
    }
}
