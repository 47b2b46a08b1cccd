import CSystem
import Glibc

/// The SHA-256 hash of FIPS 180-4, fed in pieces.
package struct SHA256: Sendable {
    private static let blockSize: Int = 64

    /// The standard defines its constants as the first 32 bits after the point of the primes' roots.
    private static let primes: [Double] = (2...311).filter { n in (2..<n).allSatisfy { n % $0 != 0 } }.map(Double.init)
    private static let roundConstants: [UInt32] = primes.map { fractionBits(of: cbrt($0)) }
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

    private static func compress(_ blocks: UnsafeRawBufferPointer, into state: inout [UInt32]) {
        let constants: [UInt32] = roundConstants
        var schedule: [UInt32] = Array(repeating: 0, count: 64)
        for start in stride(from: 0, to: blocks.count, by: blockSize) {
            for i in 0..<16 {
                schedule[i] = blocks.loadUnaligned(fromByteOffset: start + 4 * i, as: UInt32.self).bigEndian
            }
            for i in 16..<64 {
                let (far, near): (UInt32, UInt32) = (schedule[i - 15], schedule[i - 2])
                let farMix: UInt32 = far.rotated(7) ^ far.rotated(18) ^ (far >> 3)
                let nearMix: UInt32 = near.rotated(17) ^ near.rotated(19) ^ (near >> 10)
                schedule[i] = schedule[i - 16] &+ farMix &+ schedule[i - 7] &+ nearMix
            }
            var (a, b, c, d): (UInt32, UInt32, UInt32, UInt32) = (state[0], state[1], state[2], state[3])
            var (e, f, g, h): (UInt32, UInt32, UInt32, UInt32) = (state[4], state[5], state[6], state[7])
            for i in 0..<64 {
                let choice: UInt32 = (e.rotated(6) ^ e.rotated(11) ^ e.rotated(25)) &+ ((e & f) ^ (~e & g))
                let majority: UInt32 = (a.rotated(2) ^ a.rotated(13) ^ a.rotated(22)) &+ ((a & b) ^ (c & (a ^ b)))
                let sum: UInt32 = h &+ choice &+ constants[i] &+ schedule[i]
                (a, b, c, d, e, f, g, h) = (sum &+ majority, a, b, c, d &+ sum, e, f, g)
            }
            let sums: SIMD8<UInt32> = SIMD8(a, b, c, d, e, f, g, h)
            for i in 0..<8 { state[i] &+= sums[i] }
        }
    }
}

extension UInt32 {
    fileprivate func rotated(_ places: UInt32) -> UInt32 { self &>> places | self &<< (32 &- places) }
}
