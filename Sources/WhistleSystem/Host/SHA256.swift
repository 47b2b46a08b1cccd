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
        var hasher = SHA256()
        hasher.update(Array(bytes))
        return hasher.digest
    }

    package static func hash(contentsOf file: File) throws -> [UInt8] {
        var hasher = SHA256()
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

    /// For processors without SHA instructions, in the standard's letters. Its rotations of `e` and `a` are nested.
    private static func compress(_ blocks: UnsafeRawBufferPointer, into state: inout [UInt32]) {
        let k: [UInt32] = roundConstants
        let w: UnsafeMutablePointer<UInt32> = .allocate(capacity: 64)
        defer { w.deallocate() }
        for start in stride(from: 0, to: blocks.count, by: blockSize) {
            for t in 0..<16 { w[t] = blocks.loadUnaligned(fromByteOffset: start + 4 * t, as: UInt32.self).bigEndian }
            for t in 16..<64 {
                let far: UInt32 = w[t - 15].rotated(7) ^ w[t - 15].rotated(18) ^ (w[t - 15] >> 3)
                let near: UInt32 = w[t - 2].rotated(17) ^ w[t - 2].rotated(19) ^ (w[t - 2] >> 10)
                w[t] = w[t - 16] &+ far &+ w[t - 7] &+ near
            }
            var (a, b, c, d) = (state[0], state[1], state[2], state[3])
            var (e, f, g, h) = (state[4], state[5], state[6], state[7])
            for t in 0..<64 {
                let choice: UInt32 = g ^ (e & (f ^ g))
                let majority: UInt32 = b ^ ((a ^ b) & (b ^ c))
                let mixed: UInt32 = ((e.rotated(14) ^ e).rotated(5) ^ e).rotated(6)
                let first: UInt32 = h &+ k[t] &+ w[t] &+ choice &+ mixed
                let second: UInt32 = majority &+ ((a.rotated(9) ^ a).rotated(11) ^ a).rotated(2)
                (h, g, f, e) = (g, f, e, d &+ first)
                (d, c, b, a) = (c, b, a, first &+ second)
            }
            for index in 0..<8 { state[index] &+= SIMD8(a, b, c, d, e, f, g, h)[index] }
        }
    }
}

extension UInt32 {
    fileprivate func rotated(_ places: UInt32) -> UInt32 { self &>> places | self &<< (32 &- places) }
}
