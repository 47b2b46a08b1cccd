extension Layout {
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
