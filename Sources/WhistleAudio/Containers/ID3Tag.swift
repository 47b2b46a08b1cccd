/// An ID3v2 tag, which comes before MP3 sound and sometimes before other kinds.
struct ID3Tag {
    let end: Int
    private let bytes: ByteReader
    private let start: Int

    init?(_ bytes: ByteReader, at start: Int) {
        guard bytes[start] == 0x49, bytes.has("ID3", at: start), (2...4).contains(bytes[start + 3]) else { return nil }
        let footer: Int = bytes[start + 5] & 0x10 == 0 ? 0 : 10
        self.bytes = bytes
        self.start = start
        end = start + 10 + Self.size(bytes, at: start + 6) + footer
    }

    /// The recording time, which version 4 of the tag gives in full.
    var date: String? {
        guard bytes[start + 3] == 4 else { return nil }
        var offset: Int = start + 10
        while offset < end, bytes[offset] != 0, bytes.step() {
            let size: Int = Self.size(bytes, at: offset + 4)
            if bytes.has("TDRC", at: offset) {
                // A date is ASCII in every encoding, once zeros and byte order marks are left out.
                let text: [UInt8] = bytes.bytes(min(size, 64), at: offset + 10).filter { (0x20..<0x7F).contains($0) }
                return String(decoding: text, as: UTF8.self)
            }
            offset += 10 + size
        }
        return nil
    }

    /// Sizes are written seven bits to a byte.
    private static func size(_ bytes: ByteReader, at offset: Int) -> Int {
        (0..<4).reduce(0) { $0 << 7 | bytes[offset + $1] & 0x7F }
    }
}

extension ByteReader {
    /// Where the ID3, APE or Lyrics3 tag at `offset` ends; nil if there is none.
    func endOfTag(at offset: Int) -> Int? {
        switch Unicode.Scalar(UInt8(self[offset])) {
        case "I": ID3Tag(self, at: offset)?.end
        case "T" where has("TAG", at: offset): offset + 128
        case "A" where has("APETAGEX", at: offset):
            offset + 32 + (self[offset + 23] & 0x20 == 0 ? 0 : number(4, at: offset + 12, .little))
        case "L" where has("LYRICSBEGIN", at: offset): size
        default: nil
        }
    }
}
