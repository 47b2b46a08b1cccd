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

    // The compression function for processors without SHA instructions, where it is most of the time of an import.

    /// One word of each of several blocks. A block's schedule does not depend on the state, so they are made together.
    private typealias Lanes = SIMD4<UInt32>
    private typealias Variables = (
        a: UInt32, b: UInt32, c: UInt32, d: UInt32, e: UInt32, f: UInt32, g: UInt32, h: UInt32
    )

    static func compress(_ blocks: UnsafeRawBufferPointer, into state: inout [UInt32]) {
        let groupSize: Int = Lanes.scalarCount * blockSize
        var v: Variables = (state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7])
        withUnsafeTemporaryAllocation(of: Lanes.self, capacity: 64) { addends in
            addends.initialize(repeating: .zero)
            for start in stride(from: 0, to: blocks.count, by: groupSize) {
                let group = UnsafeRawBufferPointer(rebasing: blocks[start...].prefix(groupSize))
                schedule(group, into: addends)
                for lane in 0..<group.count / blockSize { v = advance(v, by: addends, lane: lane) }
            }
        }
        state = [v.a, v.b, v.c, v.d, v.e, v.f, v.g, v.h]
    }

    /// What each of the 64 rounds adds, for each block of the group: a word of its schedule, and the round's constant.
    private static func schedule(_ group: UnsafeRawBufferPointer, into words: UnsafeMutableBufferPointer<Lanes>) {
        words.withMemoryRebound(to: UInt32.self) { scalars in
            for lane in 0..<group.count / blockSize {
                for i in 0..<16 {
                    let word: UInt32 = group.loadUnaligned(fromByteOffset: lane * blockSize + 4 * i, as: UInt32.self)
                    scalars[i * Lanes.scalarCount + lane] = word.bigEndian
                }
            }
        }
        for i in 16..<64 {
            let far: Lanes = words[i - 15]
            let near: Lanes = words[i - 2]
            let farMix: Lanes = mix(far, 7, 18, shift: 3)
            let nearMix: Lanes = mix(near, 17, 19, shift: 10)
            words[i] = words[i - 16] &+ farMix &+ words[i - 7] &+ nearMix
        }
        for (i, constant) in roundConstants.enumerated() { words[i] &+= constant }
    }

    /// Two rotations to the right and a shift. Written as rotations, they are compiled one lane at a time.
    @inline(__always)
    private static func mix(_ x: Lanes, _ short: UInt32, _ long: UInt32, shift: UInt32) -> Lanes {
        let right: Lanes = (x &>> (long &- short) ^ x) &>> short
        let left: Lanes = (x &<< (long &- short) ^ x) &<< (32 &- long)
        return right ^ left ^ (x &>> shift)
    }

    private static func advance(_ s: Variables, by addends: UnsafeMutableBufferPointer<Lanes>, lane: Int) -> Variables {
        var v: Variables = s
        addends.withMemoryRebound(to: UInt32.self) { scalars in
            // After eight rounds each variable is back in its register, so none has to be moved.
            for eighth in 0..<8 {
                func addend(_ i: Int) -> UInt32 { scalars[(8 &* eighth &+ i) &* Lanes.scalarCount &+ lane] }
                v = round(round(round(round(v, addend(0)), addend(1)), addend(2)), addend(3))
                v = round(round(round(round(v, addend(4)), addend(5)), addend(6)), addend(7))
            }
        }
        return (s.a &+ v.a, s.b &+ v.b, s.c &+ v.c, s.d &+ v.d, s.e &+ v.e, s.f &+ v.f, s.g &+ v.g, s.h &+ v.h)
    }

    /// The standard's three rotations of `e` and of `a` are nested, which saves copies of them.
    @inline(__always)
    private static func round(_ v: Variables, _ addend: UInt32) -> Variables {
        let choice: UInt32 = v.g ^ (v.e & (v.f ^ v.g))
        let majority: UInt32 = v.b ^ ((v.a ^ v.b) & (v.b ^ v.c))
        let first: UInt32 = v.h &+ addend &+ choice &+ ((v.e.rotated(14) ^ v.e).rotated(5) ^ v.e).rotated(6)
        let second: UInt32 = majority &+ ((v.a.rotated(9) ^ v.a).rotated(11) ^ v.a).rotated(2)
        return (first &+ second, v.a, v.b, v.c, v.d &+ first, v.e, v.f, v.g)
    }
}

extension UInt32 {
    fileprivate func rotated(_ places: UInt32) -> UInt32 { self &>> places | self &<< (32 &- places) }
}
