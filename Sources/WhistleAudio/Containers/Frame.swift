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
    /// Stray bytes before the first frame or after the last are a torn frame or an unknown tag, up to this many.
    private static let harmlessMargin: Int = 1_024

    /// Hands every whole frame and its offset to `body`, passing over tags and noting what else lies between.
    mutating func walkFrames<Header: Frame>(_ bytes: ByteReader, from start: Int, _ body: (Header, Int) throws -> Void)
        rethrows
    {
        var offset: Int = start
        var strayBytes: Int = 0
        var signature: Int?
        while offset < bytes.size, !bytes.isExhausted {
            let frame: Header? = Header(bytes, at: offset)
            let followsFrame: Bool = strayBytes == 0 && frame?.signature == signature
            if let frame, followsFrame || Header.startsRun(bytes, at: offset) {
                if strayBytes > (signature == nil ? Self.harmlessMargin : 0) { note(.corrupt) }
                guard offset + frame.length <= bytes.size else { return note(.cutShort) }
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
        let endsWithTag: Bool = [32, 160].contains { bytes.has("APETAGEX", at: bytes.size - $0) }
        if strayBytes > Self.harmlessMargin, !endsWithTag { note(.corrupt) }
        if strayBytes > 0, bytes[bytes.size - strayBytes] == 0xFF { note(.cutShort) }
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
