internal import FoundationEssentials

extension Sequence<UInt8> {
    /// Two lower-case hexadecimal digits for each byte.
    package var hex: String {
        let digits: [UInt8] = Array("0123456789abcdef".utf8)
        var text: [UInt8] = []
        text.reserveCapacity(2 * underestimatedCount)
        for byte in self {
            text.append(digits[Int(byte >> 4)])
            text.append(digits[Int(byte & 15)])
        }
        return String(decoding: text, as: UTF8.self)
    }
}

extension [UInt8] {
    /// The bytes that `hex` spells, or nil if it is not pairs of hexadecimal digits.
    package init?(hex: String) {
        let digits: [UInt8] = hex.compactMap { $0.isASCII ? $0.hexDigitValue.map { UInt8($0) } : nil }
        guard digits.count == hex.count, digits.count.isMultiple(of: 2) else { return nil }
        self = stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
    }
}

/// Values that nobody can guess, from the system's generator.
package enum Random {
    package static func bytes(_ count: Int) -> [UInt8] {
        let words: [UInt64] = (0..<(count + 7) / 8).map { _ in .random(in: .min ... .max) }
        return words.withUnsafeBytes { Array($0.prefix(count)) }
    }

    package static func hex(bytes count: Int) -> String { bytes(count).hex }

    /// A version 4 UUID, in lower case.
    package static func uid() -> String { UUID().uuidString.lowercased() }
}
