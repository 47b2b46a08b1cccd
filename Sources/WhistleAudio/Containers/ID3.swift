/// The tags of MP3, which other kinds of file borrow.
enum ID3 {
    /// A tag of padding alone. Without a tag, libsndfile looks for a Mac's resource fork in the current folder.
    static let emptyTag: Splice.Piece = .bytes("ID3".utf8 + [3, 0, 0, 0, 0, 0, 16] + repeatElement(0, count: 16))

    /// libsndfile holds a whole tag in memory, so it is shown this much. Taggers put text before pictures.
    private static let longest: (count: Int, digits: [UInt8]) = (1 << 18, [0, 16, 0, 0])
    private static let silentFrame: Splice.Piece = .bytes([0xFF, 0xFB, 0x90, 0] + repeatElement(0, count: 413))

    /// A silent MP3 with the ID3v2 tag at `offset`, since libsndfile reads such tags in no other kind of file.
    static func carrier(ofTagAt offset: Int, in bytes: ByteReader, andLastTag: Bool) -> Splice? {
        let end: Int? = bytes.endOfID3Tag(at: offset)
        let hasLastTag: Bool = andLastTag && bytes.has("TAG", at: bytes.size - 128)
        guard end != nil || hasLastTag else { return nil }
        var tag: [Splice.Piece] = [end.map { .range(offset..<$0) } ?? emptyTag]
        if let end, case let body = offset + 10, end - body > longest.count {
            tag = [.range(offset..<body - 4), .bytes(longest.digits), .range(body..<body + longest.count)]
        }
        let lastTag: [Splice.Piece] = hasLastTag ? [.range(bytes.size - 128..<bytes.size)] : []
        return Splice(tag + repeatElement(silentFrame, count: 3) + lastTag)
    }
}

extension ByteReader {
    /// Where the ID3v2 tag at `offset` ends; nil if there is none.
    func endOfID3Tag(at offset: Int) -> Int? {
        guard has("ID3", at: offset), (2...4).contains(self[offset + 3]) else { return nil }
        let footer: Int = self[offset + 5] & 0x10 == 0 ? 0 : 10
        // Its size is written seven bits to a byte.
        return offset + 10 + (6..<10).reduce(0) { $0 << 7 | self[offset + $1] & 0x7F } + footer
    }

    /// Where the ID3v1, Lyrics3 and APE tags at the end of the file begin.
    var startOfLastTags: Int {
        var end: Int = size
        while end > 0, step() {
            if has("APETAGEX", at: end - 32) {
                let header: Int = self[end - 9] & 0x80 == 0 ? 0 : 32
                end -= max(32, number(4, at: end - 20, .little)) + header
            } else if has("LYRICS200", at: end - 9), let length = UInt(text(6, at: end - 15)) {
                end -= 15 + Int(length)
            } else if has("TAG", at: end - 128) {
                end -= 128
            } else {
                return end
            }
        }
        return size
    }

    /// Where the ID3, APE or Lyrics3 tag at `offset` ends; nil if there is none.
    func endOfTag(at offset: Int) -> Int? {
        switch Unicode.Scalar(UInt8(self[offset])) {
        case "I": endOfID3Tag(at: offset)
        case "T" where has("TAG", at: offset): offset + 128
        case "A" where has("APETAGEX", at: offset):
            offset + 32 + (self[offset + 23] & 0x20 == 0 ? 0 : number(4, at: offset + 12, .little))
        case "L" where has("LYRICSBEGIN", at: offset): size
        default: nil
        }
    }
}
