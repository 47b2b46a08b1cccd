/// The header of a frame, in a format that is nothing but frames.
protocol Frame {
    init?(_ bytes: ByteReader, at offset: Int)

    /// In bytes, with the header.
    var length: Int { get }
    /// The bits that stay the same throughout one stream.
    var signature: Int { get }
    var duration: Double { get }
}

extension Frame {
    /// Whether frames follow one another from `offset`, too many to be chance: four, or two that end the file.
    static func startsRun(_ bytes: ByteReader, at offset: Int) -> Bool {
        guard let first = Self(bytes, at: offset) else { return false }
        var next: Int = offset + first.length
        for _ in 1..<4 {
            guard let frame = Self(bytes, at: next), frame.signature == first.signature else { return false }
            next += frame.length
            if next == bytes.size { break }
        }
        return true
    }
}

extension Layout {
    /// More stray bytes than this before the first frame or after the last are no tag or padding, but lost frames.
    static let harmlessMargin: Int = 1 << 16

    /// Hands every whole frame and its offset to `body`, passing over tags and stray bytes.
    ///
    /// - Returns: Whether the stray bytes in one place could have held sound that would be missed.
    mutating func walkFrames<Header: Frame>(_ bytes: ByteReader, from start: Int, _ body: (Header, Int) throws -> Void)
        rethrows -> Bool
    {
        let end: Int = bytes.startOfLastTags
        var offset: Int = start
        var strayBytes: Int = 0
        var signature: Int?
        var hasHole: Bool = false
        while offset < end, !bytes.isExhausted {
            let frame: Header? = Header(bytes, at: offset)
            let followsFrame: Bool = strayBytes == 0 && frame?.signature == signature
            if let frame, followsFrame || Header.startsRun(bytes, at: offset) {
                if signature != nil, strayBytes > 0 {
                    isInPieces = true
                    if Double(strayBytes) / Double(frame.length) * frame.duration > Self.slack { hasHole = true }
                }
                if strayBytes > Self.harmlessMargin { hasHole = true }
                guard offset + frame.length <= end else {
                    endsInFrame = true
                    return hasHole
                }
                try body(frame, offset)
                bytes.step()
                promisedDuration += frame.duration
                offset += frame.length
                strayBytes = 0
                signature = frame.signature
            } else if strayBytes == 0, let end = bytes.endOfTag(at: offset) {
                offset = end
                bytes.step()
            } else {
                // Zeros before the first frame are a tag's padding.
                if signature != nil || bytes[offset] != 0 { strayBytes += 1 }
                offset += 1
            }
        }
        // No header is longer than this.
        if (1...7).contains(strayBytes), bytes[end - strayBytes] == 0xFF { endsInFrame = true }
        return hasHole || strayBytes > Self.harmlessMargin
    }

    mutating func walkADTSFrames(_ bytes: ByteReader, from start: Int) {
        var frames: Range<Int>?
        let hasHole: Bool = walkFrames(bytes, from: start) { (frame: ADTSFrame, offset: Int) in
            frames = (frames?.lowerBound ?? offset)..<offset + frame.length
        }
        if hasHole { note(.corrupt) }
        if let frames { addSound(from: frames.lowerBound, to: frames.upperBound) }
    }

    /// The bytes in an AMR frame of each type, with its header; 0 for a type that does not exist.
    private static let narrowBandLengths: [Int] = [13, 14, 16, 18, 20, 21, 27, 32, 6, 0, 0, 0, 0, 0, 0, 1]
    private static let wideBandLengths: [Int] = [18, 24, 33, 37, 41, 47, 51, 59, 61, 6, 0, 0, 0, 0, 1, 1]

    /// Counts the frames of an AMR file, each of 20 ms.
    mutating func walkAMRFrames(_ bytes: ByteReader, from start: Int) {
        let isWide: Bool = bytes.has("#!AMR-WB", at: start)
        let lengths: [Int] = isWide ? Self.wideBandLengths : Self.narrowBandLengths
        var offset: Int = start + (isWide ? 9 : 6)
        var count: Int = 0
        while offset < bytes.size, bytes.step() {
            let length: Int = lengths[bytes[offset] >> 3 & 15]
            // A header's spare bits are clear, and one that is all zeros is a hole in the file.
            let isHeader: Bool = bytes[offset] & 0x83 == 0 && bytes[offset] != 0
            if length == 0 || !isHeader { note(.corrupt) }
            offset += max(1, length)
            count += 1
        }
        if offset > bytes.size { note(.cutShort) }
        holdsAMR = true
        promisedDuration = Double(count) * 0.02
    }
}

/// A frame of AAC outside any container.
struct ADTSFrame: Frame {
    static let sampleRates: [Int] = [
        96_000, 88_200, 64_000, 48_000, 44_100, 32_000, 24_000, 22_050, 16_000, 12_000, 11_025, 8_000, 7_350,
    ]

    let length: Int
    let signature: Int
    let duration: Double

    init?(_ bytes: ByteReader, at offset: Int) {
        guard bytes[offset] == 0xFF, bytes[offset + 1] & 0xF6 == 0xF0 else { return nil }
        let rateIndex: Int = bytes[offset + 2] >> 2 & 0xF
        length = bytes.number(3, at: offset + 3) >> 5 & 0x1FFF
        guard rateIndex < Self.sampleRates.count, length > 7 else { return nil }
        signature = bytes.number(2, at: offset + 1)
        duration = Double(1_024 * (bytes[offset + 6] & 3 + 1)) / Double(Self.sampleRates[rateIndex])
    }
}

/// The header of a frame of FLAC, which says how much sound it holds but not how long it is.
struct FLACFrame {
    /// The frames that each code in a header stands for. Those for 6 and 7 follow in one or two bytes.
    private static let frameCounts: [Int] = [0, 192, 576, 1_152, 2_304, 4_608, 0, 0] + (8...15).map { 1 << $0 }

    let frameCount: Int

    /// Nil unless a header with the right checksum starts at `offset`.
    init?(_ bytes: ByteReader, at offset: Int) {
        guard bytes[offset] == 0xFF, bytes[offset + 1] & 0xFE == 0xF8 else { return nil }
        let sizeCode: Int = bytes[offset + 2] >> 4
        let rateCode: Int = bytes[offset + 2] & 15
        // The frame's number is written as UTF-8 writes a character.
        let sizeOffset: Int = offset + 4 + max(1, (~UInt8(bytes[offset + 4])).leadingZeroBitCount)
        let sizeWidth: Int = (6...7).contains(sizeCode) ? sizeCode - 5 : 0
        let rateWidth: Int = rateCode == 12 ? 1 : (13...14).contains(rateCode) ? 2 : 0
        var checksum: UInt8 = 0
        for index in offset...sizeOffset + sizeWidth + rateWidth {
            checksum ^= UInt8(bytes[index])
            for _ in 0..<8 { checksum = checksum << 1 ^ (checksum >> 7 * 7) }
        }
        guard checksum == 0 else { return nil }
        frameCount = sizeWidth > 0 ? bytes.number(sizeWidth, at: sizeOffset) + 1 : Self.frameCounts[sizeCode]
    }

    /// The frames of sound under all the headers in a file, whatever container they are in and whatever it claims.
    ///
    /// Other bytes pass for a header about once in 8 MB, so the count is a little high.
    static func countFrames(in bytes: ByteReader) -> Int {
        (0..<bytes.size).reduce(0) { $0 + (FLACFrame(bytes, at: $1)?.frameCount ?? 0) }
    }
}
