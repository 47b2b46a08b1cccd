import WhistleSystem

/// What a file's structure says, before any of it is decoded.
///
/// Decoders stop early or skip damage without a word, and trust headers that are wrong. Walking the structure first
/// gives something to check them against, and lets libsndfile be shown a mended file.
struct Layout {
    /// How far a decoder's length may fall below the container's, for codec delay and padding.
    static let slack: Double = 0.1

    /// Opening a stream costs up to a millisecond. A file in more pieces than this is left to ffmpeg.
    private static let mostStreams: Int = 1_000
    /// Each stream, and each gap in one, is kept in memory. Two hours with a gap after every second have 7,200.
    static let mostPieces: Int = 100_000

    let container: Container
    var ending: String
    /// The file as well-formed pieces for libsndfile to read in turn; none if only ffmpeg can read it.
    var streams: [Splice] = []
    /// An intact file decodes to about this many seconds, or more.
    var promisedDuration: Double = 0
    var damage: Damage?
    var dateTag: String?
    /// Whether the sound is AMR, the speech codec of older phones.
    var holdsAMR: Bool = false
    var isBigEndianWAV: Bool = false

    /// - Throws: `AudioError.empty`, `.notAudio` or `.damaged` where the structure alone shows it.
    init(of file: File) throws {
        let bytes = try ByteReader(file)
        guard bytes.size > 0 else { throw AudioError.empty }
        var start: Int = 0
        while let tag = ID3Tag(bytes, at: start), bytes.step() {
            dateTag = dateTag ?? tag.date
            start = tag.end
        }
        guard let container = Container(bytes, at: start) else { throw bytes.failure ?? AudioError.notAudio }
        self.container = container
        ending = container.ending
        do {
            try walk(bytes, from: start)
        } catch {
            try bytes.checkWalk()
            throw error
        }
        try bytes.checkWalk()
        if streams.count > Self.mostStreams { streams = [] }
    }

    /// Keeps the first damage that is found.
    mutating func note(_ found: Damage) { damage = damage ?? found }

    private mutating func walk(_ bytes: ByteReader, from start: Int) throws {
        guard start < bytes.size else { throw AudioError.damaged(Damage.cutShort.cause) }
        switch container {
        case .wav, .wave64, .aiff, .caf, .au: walkChunks(bytes, from: start)
        case .flac: streams = [Splice([.range(start..<bytes.size)])]
        case .ogg: try walkPages(bytes, from: start)
        case .mp3: try walkMPEGFrames(bytes, from: start)
        case .adts: walkFrames(bytes, from: start) { (_: ADTSFrame, _) in }
        case .amr: walkAMRFrames(bytes, from: start)
        case .movie: try walkBoxes(bytes, from: start)
        case .matroska: walkElements(bytes, from: start)
        case .asf: checkASFLength(bytes, from: start)
        case .avi: walkAVIChunks(bytes, from: start)
        case .transportStream: walkPackets(bytes, from: start)
        case .flv, .wavPack, .monkeysAudio, .ac3, .programStream: break
        }
    }

    /// Every packet of a transport stream has 188 bytes, and starts with the same one.
    private mutating func walkPackets(_ bytes: ByteReader, from start: Int) {
        if stride(from: start, to: bytes.size, by: 188).contains(where: { bytes[$0] != 0x47 }) { note(.corrupt) }
        if !(bytes.size - start).isMultiple(of: 188) { note(.cutShort) }
    }

    /// The data object follows the header object, and each gives its length after a 16-byte name.
    private mutating func checkASFLength(_ bytes: ByteReader, from start: Int) {
        let data: Int = start + bytes.number(8, at: start + 16, .little)
        if data + bytes.number(8, at: data + 16, .little) > bytes.size { note(.cutShort) }
    }
}

extension ByteReader {
    /// Throws if the walk was cut off, so that what it found is void.
    fileprivate func checkWalk() throws {
        if let failure { throw failure }
        if isExhausted { throw AudioError.tooManyParts }
    }
}

extension AudioError {
    static let tooManyParts: AudioError = .damaged("it is made of more parts than any recording")
}

/// Why some of a recording may be missing, as a warning for its owner.
enum Damage: Equatable, CustomStringConvertible {
    case cutShort
    case corrupt
    /// There is more sound than the header admits. All of it is read.
    case staleHeader
    case shortRead(decoded: Double, promised: Double)
    /// libsndfile gave up on a file whose structure is sound, and there is no ffmpeg to go on.
    case beyondLibsndfile

    var cause: String {
        switch self {
        case .cutShort: "the file is cut short"
        case .corrupt: "part of the file is damaged"
        case .staleHeader: "the file was not closed properly and holds more than its header says"
        case .shortRead(let decoded, let promised):
            "only \(decoded.secondsText) of \(promised.secondsText) could be read"
        case .beyondLibsndfile: "part of the file could not be read without ffmpeg"
        }
    }

    var description: String { "\(cause), so audio may be missing" }
}
