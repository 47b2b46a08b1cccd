/// Values that nobody can guess, from the system's generator.
package enum Random {
    package static func bytes(_ count: Int) -> [UInt8] {
        let words: [UInt64] = (0..<(count + 7) / 8).map { _ in .random(in: .min ... .max) }
        return words.withUnsafeBytes { Array($0.prefix(count)) }
    }

    package static func hex(bytes count: Int) -> String { bytes(count).hex }

    /// A version 4 UUID, in lower case.
    package static func uid() -> String {
        var value: [UInt8] = bytes(16)
        value[6] = value[6] & 0x0F | 0x40
        value[8] = value[8] & 0x3F | 0x80
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { value[$0].hex }.joined(separator: "-")
    }
}
