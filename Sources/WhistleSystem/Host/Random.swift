import FoundationEssentials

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
