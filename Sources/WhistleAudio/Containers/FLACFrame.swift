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
