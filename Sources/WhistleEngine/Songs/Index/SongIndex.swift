import CEngine

/// A coarse chromagram of a whole song, which every search reads: 106 bytes a second.
///
/// Its first byte is the song's chance level, which is how well made-up tunes fit it. The rest are `CSongSearch`'s steps.
package enum SongIndex {
    /// Steps of 160 ms. Those of 128 ms took half as long again, and put no more songs first.
    static let framesPerStep: Int = 5
    /// Stored units to a standard deviation: as many as half a byte has room for.
    static let gainScale: Float = 2.5

    /// What a rest in a hum loses where the tune is sounding, in standard deviations.
    private static let restWeight: Float = 1.5
    private static let chanceScale: Float = 128
    /// Steps that are folded at a time, so that a long song takes no more memory.
    private static let batch: Int = 1024

    package static func encode(_ map: SongMap) -> [UInt8] {
        let stepCount: Int = map.frameCount / framesPerStep
        var bytes: [UInt8] = [0]
        bytes.reserveCapacity(1 + stepCount * whistle_sweep_step_size)
        for first in stride(from: 0, to: stepCount, by: batch) {
            let part = Chromagram(
                map, steps: first..<min(stepCount, first + batch), framesPerStep: framesPerStep)
            for (gains, presence) in zip(part.gains, part.presence) {
                for even in stride(from: 0, to: Chromagram.classCount, by: 2) {
                    bytes.append(halfByte(gains[even]) | halfByte(gains[even + 1]) << 4)
                }
                bytes.append(UInt8(truncatingIfNeeded: (presence * restWeight * gainScale).nearestInteger))
            }
        }
        let fits: [Float] = bytes.withUnsafeBytes { index in
            MadeUpHums.sweeps.map { $0.places(in: index).first?.fit ?? 0 }
        }
        bytes[0] = UInt8(clamping: (fits.reduce(0, +) / Float(fits.count) * chanceScale).nearestInteger)
        return bytes
    }

    /// The mean fit of made-up tunes. It is higher for a long song, and for one with a clear tune.
    static func chance(of index: UnsafeRawBufferPointer) -> Float { Float(index.first ?? 0) / chanceScale }

    static func steps(of index: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: index.dropFirst())
    }

    private static func halfByte(_ gain: Float) -> UInt8 {
        UInt8(((gain * gainScale).nearestInteger + whistle_sweep_gain_bias).clamped(to: 0...15))
    }
}
