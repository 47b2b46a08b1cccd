/// A page of an Ogg file.
struct OggPage {
    private static let checksums: [UInt32] = (0..<256).map { (byte: UInt32) in
        (0..<8).reduce(byte << 24) { sum, _ in sum << 1 ^ (sum >> 31 == 0 ? 0 : 0x04C1_1DB7) }
    }

    let start: Int
    let bodyStart: Int
    /// Past the end of the file if the page is cut short.
    let end: Int
    let beginsStream: Bool
    let endsStream: Bool
    /// The samples up to the end of this page; nil if no packet ends on it.
    let position: Int?
    let stream: Int
    let sequenceNumber: Int

    init?(_ bytes: ByteReader, at start: Int) {
        guard bytes[start] == 0x4F, bytes.has("OggS", at: start) else { return nil }
        self.start = start
        bodyStart = start + 27 + bytes[start + 26]
        end = (start + 27..<bodyStart).reduce(bodyStart) { $0 + bytes[$1] }
        beginsStream = bytes[start + 5] & 2 != 0
        endsStream = bytes[start + 5] & 4 != 0
        let granule: Int = bytes.number(8, at: start + 6, .little)
        position = granule < ByteReader.hugeNumber ? granule : nil
        stream = bytes.number(4, at: start + 14, .little)
        sequenceNumber = bytes.number(4, at: start + 18, .little)
    }

    /// Whether the page is whole and agrees with its checksum.
    func isIntact(_ bytes: ByteReader) -> Bool {
        var page: [UInt8] = bytes.bytes(end - start, at: start)
        guard page.count == end - start else { return false }
        page.replaceSubrange(22..<26, with: [0, 0, 0, 0])
        let table: [UInt32] = Self.checksums
        var sum: UInt32 = 0
        for byte in page { sum = sum << 8 ^ table[Int(sum >> 24) ^ Int(byte)] }
        return Int(sum) == bytes.number(4, at: start + 22, .little)
    }
}
