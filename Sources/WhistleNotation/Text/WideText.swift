/// Text files in UTF-16 or UTF-32, as Windows programs save them.
enum WideText {
    /// The file in UTF-8 where it is UTF-16 or UTF-32, and otherwise as it is.
    static func narrowed(_ bytes: [UInt8]) -> [UInt8] {
        if bytes.starts(with: [0xFF, 0xFE, 0, 0]) { return utf8(from: bytes, as: UTF32.self, bigEndian: false) }
        if bytes.starts(with: [0, 0, 0xFE, 0xFF]) { return utf8(from: bytes, as: UTF32.self, bigEndian: true) }
        if bytes.starts(with: [0xFF, 0xFE]) || isPaddedASCII(bytes, zeroAt: 1) {
            return utf8(from: bytes, as: UTF16.self, bigEndian: false)
        }
        if bytes.starts(with: [0xFE, 0xFF]) || isPaddedASCII(bytes, zeroAt: 0) {
            return utf8(from: bytes, as: UTF16.self, bigEndian: true)
        }
        return bytes
    }

    /// Without a byte-order mark, UTF-16 shows in the zero that stands beside each ASCII character.
    private static func isPaddedASCII(_ bytes: [UInt8], zeroAt side: Int) -> Bool {
        let pairs: Int = min(bytes.count / 2, 256)
        return 2 * (0..<pairs).count { bytes[2 * $0 + side] == 0 && bytes[2 * $0 + 1 - side] != 0 } > pairs
    }

    private static func utf8<Encoding: Unicode.Encoding>(
        from bytes: [UInt8], as encoding: Encoding.Type, bigEndian: Bool
    ) -> [UInt8] {
        let width: Int = Encoding.CodeUnit.bitWidth / 8
        let units: [Encoding.CodeUnit] = (0..<bytes.count / width).map { index in
            var unit: Encoding.CodeUnit = 0
            for offset in 0..<width { unit = unit << 8 | Encoding.CodeUnit(bytes[index * width + offset]) }
            return bigEndian ? unit : unit.byteSwapped
        }
        return Array(String(decoding: units, as: encoding).utf8)
    }
}

extension ArraySlice<UInt8> {
    var withoutByteOrderMark: ArraySlice<UInt8> {
        first == 0xEF && starts(withText: "\u{FEFF}") ? dropFirst(3) : self
    }
}
