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
    /// When a Broadcast WAV was made.
    var dateTag: String?
    /// Its ID3 tags, as a file that libsndfile can read.
    private(set) var id3Tags: Splice?
    /// Whether the sound is AMR, the speech codec of older phones.
    var holdsAMR: Bool = false
    var isBigEndianWAV: Bool = false
    /// Whether something else lies between the pieces of its sound, or one stream follows another.
    var isInPieces: Bool = false
    /// Whether it ends inside a frame, and has no count of its frames to tell whether more should follow.
    var endsInFrame: Bool = false
    /// The seconds at which tracks begin, by the cue sheet among a FLAC file's own blocks.
    var trackStarts: [Double] = []
    /// The bytes that hold the sound, which stay the same whatever is done to the tags.
    private(set) var sound: [Range<Int>] = []

    /// - Parameter takesOthers: Whether a file of no known kind is left to ffmpeg, and not refused.
    /// - Throws: `AudioError.empty`, `.notAudio` or `.damaged` where the structure alone shows it.
    init(of file: File, takesOthers: Bool = false) throws {
        let bytes = try ByteReader(file)
        guard bytes.size > 0 else { throw AudioError.empty }
        var start: Int = 0
        while let end = bytes.endOfID3Tag(at: start), bytes.step() { start = end }
        if Self.isLockedDownload(bytes) { throw AudioError.protected }
        let kind: Container? =
            Container(bytes, at: start) ?? (takesOthers && Container.mightBeOther(bytes) ? .other : nil)
        guard let container = kind else { throw bytes.failure ?? AudioError.notAudio }
        self.container = container
        ending = container.ending
        let walked: Result<Void, any Error> = Result { try walk(bytes, from: start) }
        let tagOffset: Int = findID3Chunk(bytes, from: start) ?? 0
        id3Tags = ID3.carrier(ofTagAt: tagOffset, in: bytes, andLastTag: container == .mp3)
        // What a walk found is void if it was cut off.
        if let failure = bytes.failure { throw failure }
        if bytes.isExhausted { throw AudioError.tooManyParts }
        try walked.get()
        if streams.count > Self.mostStreams { streams = [] }
        if streams.count > 1 { isInPieces = true }
        if sound.isEmpty { addSound(from: start, to: bytes.startOfLastTags) }
    }

    /// Notes the next bytes of sound. Past the most pieces, what lies between them counts too.
    mutating func addSound(from start: Int, to end: Int) {
        guard start < end else { return }
        guard let last = sound.last, last.upperBound == start || sound.count >= Self.mostPieces else {
            return sound.append(start..<end)
        }
        sound[sound.count - 1] = last.lowerBound..<max(end, last.upperBound)
    }

    /// Keeps the first damage that is found.
    mutating func note(_ found: Damage) { damage = damage ?? found }

    private mutating func walk(_ bytes: ByteReader, from start: Int) throws {
        guard start < bytes.size else { throw AudioError.damaged(Damage.cutShort.cause) }
        switch container {
        case .wav, .wave64, .aiff, .caf, .au: walkChunks(bytes, from: start)
        case .flac: walkFLACBlocks(bytes, from: start)
        case .ogg: try walkPages(bytes, from: start)
        case .mp3: try walkMPEGFrames(bytes, from: start)
        case .adts: walkADTSFrames(bytes, from: start)
        case .amr: walkAMRFrames(bytes, from: start)
        case .movie: try walkBoxes(bytes, from: start)
        case .matroska: walkElements(bytes, from: start)
        case .asf: checkASFLength(bytes, from: start)
        case .avi: walkAVIChunks(bytes, from: start)
        case .transportStream: walkPackets(bytes, from: start)
        case .dsdiff: _ = findSound(bytes, from: start)
        case .dsf:
            // The header gives the file's length, and the place of its tag or 0.
            let tag: Int = bytes.number(8, at: start + 20, .little)
            addSound(from: start + 28, to: tag > 0 ? start + tag : bytes.size)
        default: break
        }
    }

    /// The files of Audible and of NetEase Cloud Music.
    private static func isLockedDownload(_ bytes: ByteReader) -> Bool {
        bytes.has("W\u{90}u6", at: 4) || bytes.has("CTENFDAM", at: 0)
    }

    /// Each block before the sound of a FLAC file starts with its kind, a flag for the last, and its length.
    private mutating func walkFLACBlocks(_ bytes: ByteReader, from start: Int) {
        let cueSheetKind: Int = 5
        streams = [Splice([.range(start..<bytes.size)])]
        let rate = Double(max(1, bytes.number(3, at: start + 18) >> 4))
        promisedDuration = Double(bytes.number(5, at: start + 21) & (1 << 36 - 1)) / rate
        var offset: Int = start + 4
        var isLast: Bool = false
        var cueSheet: Int?
        while !isLast, offset < bytes.size, bytes.step() {
            if bytes[offset] & 0x7F == cueSheetKind { cueSheet = offset + 4 }
            isLast = bytes[offset] & 0x80 != 0
            offset += 4 + bytes.number(3, at: offset + 1)
        }
        addSound(from: offset, to: bytes.startOfLastTags)
        if let cueSheet { trackStarts = Self.trackFrames(bytes, inCueSheetAt: cueSheet).map { Double($0) / rate } }
    }

    /// The frames at which index 1 of each track lies. The sheet's last track, its end, has no indexes.
    private static func trackFrames(_ bytes: ByteReader, inCueSheetAt start: Int) -> [Int] {
        var track: Int = start + 396
        return (0..<bytes[start + 395]).compactMap { _ in
            let indexes: [Int] = (0..<bytes[track + 35]).map { track + 36 + 12 * $0 }
            defer { track += 36 + 12 * indexes.count }
            return indexes.first { bytes[$0 + 8] == 1 }.map { bytes.number(8, at: track) + bytes.number(8, at: $0) }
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
        let end: Int = data + bytes.number(8, at: data + 16, .little)
        if end > bytes.size { note(.cutShort) }
        // Its own header repeats the file's id.
        addSound(from: data + 50, to: end)
    }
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
