import CSystem
import Glibc

/// The SHA-256 hash of FIPS 180-4, fed in pieces.
package struct SHA256: Sendable {
    static let blockSize: Int = 64

    /// The standard defines its constants as the first 32 bits after the point of the primes' roots.
    private static let primes: [Double] = (2...311).filter { n in (2..<n).allSatisfy { n % $0 != 0 } }.map(Double.init)
    static let roundConstants: [UInt32] = primes.map { fractionBits(of: cbrt($0)) }
    private static let initialState: [UInt32] = primes.prefix(8).map { fractionBits(of: $0.squareRoot()) }
    private static let hasInstructions: Bool = whistle_has_sha256_instructions()

    private let usesInstructions: Bool
    private var state: [UInt32] = SHA256.initialState
    private var pending: [UInt8] = []
    private var length: UInt64 = 0

    /// It uses the processor's SHA instructions, which are several times as fast, unless it `isPortable`.
    package init(isPortable: Bool = false) { usesInstructions = !isPortable && Self.hasInstructions }

    package static func hash(_ bytes: some Sequence<UInt8>) -> [UInt8] {
        var hasher: SHA256 = SHA256()
        hasher.update(Array(bytes))
        return hasher.digest
    }

    package static func hash(contentsOf file: File) throws -> [UInt8] {
        var hasher: SHA256 = SHA256()
        try file.forEachBlock { hasher.update($0) }
        return hasher.digest
    }

    package mutating func update(_ bytes: [UInt8]) {
        length &+= UInt64(bytes.count)
        let input: [UInt8] = pending.isEmpty ? bytes : pending + bytes
        let whole: Int = input.count - input.count % Self.blockSize
        if usesInstructions {
            whistle_sha256_compress(&state, Self.roundConstants, input, whole / Self.blockSize)
        } else {
            input.withUnsafeBytes { Self.compress(UnsafeRawBufferPointer(rebasing: $0[..<whole]), into: &state) }
        }
        pending = Array(input[whole...])
    }

    /// The 32 bytes of the hash of everything so far.
    package var digest: [UInt8] {
        var last: SHA256 = self
        let zeros: [UInt8] = Array(repeating: 0, count: (2 * Self.blockSize - 9 - pending.count) % Self.blockSize)
        last.update([0x80] + zeros + withUnsafeBytes(of: (length &* 8).bigEndian, Array.init))
        return (0..<32).map { UInt8(truncatingIfNeeded: last.state[$0 / 4] >> (24 - 8 * ($0 % 4))) }
    }

    private static func fractionBits(of root: Double) -> UInt32 { UInt32((root - root.rounded(.down)) * 0x1p32) }
}
