import CEngine
import WhistleModel
import WhistleSignal

/// A coarse chromagram of a whole song, which every search reads.
///
/// Its first byte is the song's chance level, which is how well made-up tunes fit it. The rest are `whistle_sweep`'s steps.
package enum SongIndex {
    /// The map's steps in one of these. Two put a few more songs among the finalists, in twice the time.
    static let stepSize: Int = 3
    /// Stored units to a standard deviation: as many as half a byte has room for.
    static let gainScale: Float = 2.5
    static let chanceScale: Float = 128

    /// Steps that are folded at a time, so that a long song takes no more memory.
    private static let batch: Int = 1024
    /// With this many, a song's chance level is known to a fifth of how much songs differ.
    private static let madeUpSweeps: [Sweep] = (0..<24).map {
        Sweep(Hum(Decoys.tune(number: $0), seconds: 7), tempo: 1)
    }

    package static func encode(_ map: SongMap) -> [UInt8] {
        let stepCount: Int = map.stepCount / stepSize
        var bytes: [UInt8] = [0]
        bytes.reserveCapacity(1 + stepCount * whistle_sweep_step_size)
        for first in stride(from: 0, to: stepCount, by: batch) {
            let part = Chromagram(map, steps: first..<min(stepCount, first + batch), size: stepSize)
            for (gains, presence) in zip(part.gains, part.presence) {
                for even in stride(from: 0, to: Chromagram.classCount, by: 2) {
                    bytes.append(halfByte(gains[even]) | halfByte(gains[even + 1]) << 4)
                }
                bytes.append(UInt8(truncatingIfNeeded: (presence * tuned.sweep.restWeight * gainScale).nearestInteger))
            }
        }
        var run = IndexRun()
        bytes.withUnsafeBytes { run.append($0) }
        let chance: Float = run.places(of: madeUpSweeps, count: 1).map { $0.places.first?.fit ?? 0 }.mean
        bytes[0] = UInt8(clamping: (chance * chanceScale).nearestInteger)
        return bytes
    }

    private static func halfByte(_ gain: Float) -> UInt8 {
        UInt8(((gain * gainScale).nearestInteger + whistle_sweep_gain_bias).clamped(to: 0...15))
    }
}

extension Hum {
    /// The first seconds of some notes, sung without a fault.
    fileprivate init(_ notes: [Note], seconds: Double) {
        self.init(
            frames: stride(from: 0, to: seconds, by: Melody.frameDuration).map { time in
                Frame(pitch: notes.first { time < $0.end }.map { Float($0.pitch) })
            })
    }
}
