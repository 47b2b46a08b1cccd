/// The frames that one run of an encoder wrote. MP3 files that were joined hold several.
private struct Run {
    let first: MPEGFrame
    var summary: (range: Range<Int>, count: Int)?
    var ranges: [Range<Int>] = []
    var count: Int = 0

    /// Whether the encoder counted its frames, and none is missing.
    var isWhole: Bool { summary.map { $0.count > 0 && count >= $0.count } ?? false }

    mutating func add(_ range: Range<Int>) {
        count += 1
        if let last = ranges.last, last.upperBound == range.lowerBound {
            ranges[ranges.count - 1] = last.lowerBound..<range.upperBound
        } else {
            ranges.append(range)
        }
    }

    /// The frames under a summary that is true, since libsndfile reads only as many as it expects.
    var stream: Splice {
        let frames: [Splice.Piece] = ranges.map { .range($0) }
        // Some encoders count the summary's own frame.
        if let summary, (count...count + 1).contains(summary.count) {
            return Splice([ID3.emptyTag, .range(summary.range)] + frames)
        }
        return Splice([ID3.emptyTag, .bytes(first.summary(announcing: count))] + frames)
    }
}

extension Layout {
    /// Splits an MP3 file into streams that libsndfile reads to their ends.
    mutating func walkMPEGFrames(_ bytes: ByteReader, from start: Int) throws {
        var runs: [Run] = []
        var pieces: Int = 0
        let hasHole: Bool = try walkFrames(bytes, from: start) { (frame: MPEGFrame, offset: Int) in
            let range: Range<Int> = offset..<offset + frame.length
            let continuesRun: Bool = runs.last?.ranges.last?.upperBound == offset
            if !continuesRun || runs.last?.first.signature != frame.signature { pieces += 1 }
            guard pieces <= Self.mostPieces else { throw AudioError.tooManyParts }
            if let count = frame.announcedCount(bytes, at: offset) {
                return runs.append(Run(first: frame, summary: (range, count)))
            }
            if runs.last?.first.signature != frame.signature { runs.append(Run(first: frame)) }
            runs[runs.count - 1].add(range)
        }
        if hasHole, runs.isEmpty || !runs.allSatisfy(\.isWhole) { note(.corrupt) }
        if runs.contains(where: { $0.summary?.count ?? 0 > $0.count + 1 }) { note(.cutShort) }
        if runs.last?.isWhole == true { endsInFrame = false }
        for range in runs.flatMap(\.ranges) { addSound(from: range.lowerBound, to: range.upperBound) }
        if runs.first?.first.layer == 2 { ending = "mp2" }
        // The summary, and the encoder's delay and padding, take up to four frames that give no sound.
        promisedDuration -= runs.reduce(0) { $0 + 4 * $1.first.duration }
        streams = runs.filter { $0.count > 0 }.map(\.stream)
    }
}

/// A frame of MP3, or of its elder layers 1 and 2.
struct MPEGFrame: Frame {
    /// Kilobits a second, by layer: for MPEG-1, then for the lower rates of MPEG-2 and 2.5.
    private static let bitRates: [[Int]] = [
        [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
        [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
        [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ]
    private static let sampleRates: [Int] = [44_100, 48_000, 32_000]

    let length: Int
    let signature: Int
    let duration: Double
    let layer: Int
    private let header: Int
    /// Where an encoder's summary starts, if this frame holds one in place of sound.
    private let summaryOffset: Int

    init?(_ bytes: ByteReader, at offset: Int) {
        guard bytes[offset] == 0xFF else { return nil }
        self.init(header: bytes.number(4, at: offset))
    }

    private init?(header: Int) {
        let version: Int = header >> 19 & 3
        let bitRateIndex: Int = header >> 12 & 15
        let rateIndex: Int = header >> 10 & 3
        layer = 4 - header >> 17 & 3
        let hasReservedValue: Bool = version == 1 || layer == 4 || bitRateIndex == 15 || rateIndex == 3
        guard header >> 21 == 0x7FF, !hasReservedValue, bitRateIndex > 0 else { return nil }
        let isMPEG1: Bool = version == 3
        let isMono: Bool = header >> 6 & 3 == 3
        let rate: Int = Self.sampleRates[rateIndex] / (isMPEG1 ? 1 : version == 2 ? 2 : 4)
        let bitRate: Int = 1_000 * Self.bitRates[layer - 1 + (isMPEG1 ? 0 : 3)][bitRateIndex - 1]
        let samples: Int = layer == 1 ? 384 : layer == 2 || isMPEG1 ? 1_152 : 576
        let slot: Int = layer == 1 ? 4 : 1
        self.header = header
        length = (samples / 8 / slot * bitRate / rate + header >> 9 & 1) * slot
        signature = header & 0x1E_0C00 | (isMono ? 1 : 0)
        duration = Double(samples) / Double(rate)
        summaryOffset = 4 + (isMPEG1 ? (isMono ? 17 : 32) : (isMono ? 9 : 17))
    }

    /// How many frames the encoder says follow this one (0 if it does not know); nil if this frame is sound.
    func announcedCount(_ bytes: ByteReader, at offset: Int) -> Int? {
        let summary: Int = offset + summaryOffset
        guard bytes[summary + 4] == 0, bytes.has("Xing", at: summary) || bytes.has("Info", at: summary) else {
            return nil
        }
        return bytes[summary + 7] & 1 == 0 ? 0 : bytes.number(4, at: summary + 8)
    }

    /// A frame like this one that announces `count` frames.
    func summary(announcing count: Int) -> [UInt8] {
        // No checksum, no padding, and a bit rate at which every frame has room.
        let header: Int = header & ~0xF200 | 0x1_9000
        guard layer == 3, let frame = MPEGFrame(header: header) else { return [] }
        let words: [UInt8] = [header, 1, count].map { UInt32(truncatingIfNeeded: $0).bigEndian }.bytes
        var bytes: [UInt8] = [UInt8](repeating: 0, count: frame.length)
        bytes.replaceSubrange(0..<4, with: words[..<4])
        bytes.replaceSubrange(summaryOffset..<summaryOffset + 12, with: Array("Xing".utf8) + words[4...])
        return bytes
    }
}
