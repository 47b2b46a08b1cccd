extension Layout {
    private static let docType: Int = 0x4282
    /// The file's header, the segment and its clusters: the elements that are entered.
    private static let parents: Set<Int> = [0x1A45_DFA3, 0x1853_8067, 0x1F43_B675]

    /// Checks that the elements of a WebM or Matroska file follow one another to its end.
    mutating func walkElements(_ bytes: ByteReader, from start: Int) {
        var offset: Int = start
        while offset < bytes.size, bytes.step() {
            // The zeros before a number's first set bit say how many more bytes it has.
            let nameWidth: Int = UInt8(bytes[offset]).leadingZeroBitCount + 1
            let sizeWidth: Int = UInt8(bytes[offset + nameWidth]).leadingZeroBitCount + 1
            let body: Int = offset + nameWidth + sizeWidth
            guard nameWidth <= 4, sizeWidth <= 8 else { return note(body > bytes.size ? .cutShort : .corrupt) }
            let name: Int = bytes.number(nameWidth, at: offset)
            let unknown: Int = 1 << (7 * sizeWidth) - 1
            let size: Int = (offset + nameWidth..<body).reduce(0) { $0 << 8 | bytes[$1] } & unknown
            if size != unknown, body + size > bytes.size { return note(.cutShort) }
            if name == Self.docType, bytes.has("webm", at: body) { ending = "webm" }
            offset = Self.parents.contains(name) ? body : body + size
        }
    }
}
