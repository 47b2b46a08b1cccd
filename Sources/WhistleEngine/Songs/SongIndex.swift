import CEngine
import WhistleModel
import WhistleSignal

/// The two strongest pitch classes of each step of a song, which a `Sweep` goes over.
///
/// Its first byte is the song's chance level, which is how well made-up tunes fit it. The rest are `whistle_sweep`'s steps.
enum SongIndex {
    /// Stored units to a standard deviation: as many as a peak's three bits have room for.
    static let gainScale: Float = 2.2
    static let chanceScale: Float = 128

    /// Steps that are folded at a time, so that a long song takes no more memory.
    private static let batch: Int = 1024
    /// The pitch classes on each side that belong to a peak.
    private static let peakWidth: Int = 3
    /// With this many, a song's chance level is known to a fifth of how much songs differ.
    private static let madeUpHums: [Hum] = (0..<24).map { Hum(Decoys.tune(number: $0), seconds: 7) }
    private static let madeUpSweeps: [SongGrain: [[Sweep]]] = SongGrain.allCases.reduce(into: [:]) { all, grain in
        all[grain] = madeUpHums.map { [Sweep($0, tempo: 1, grain: grain)] }
    }

    fileprivate static func encode(_ map: SongMap, grain: SongGrain) -> [UInt8] {
        let stepCount: Int = map.stepCount / grain.rawValue
        var bytes: [UInt8] = [0]
        for first in stride(from: 0, to: stepCount, by: batch) {
            let part = Chromagram(map, steps: first..<min(stepCount, first + batch), size: grain.rawValue)
            for (gains, presence) in zip(part.gains, part.presence) {
                let classes: Range<Int> = 0..<Chromagram.classCount
                let best: Int = classes.max { gains[$0] < gains[$1] } ?? 0
                let others: Range<Int> = best + peakWidth + 1..<best + classes.count - peakWidth
                let second: Int = (others.max { gains[$0] < gains[$1] } ?? 0) % classes.count
                bytes += [best, second].map { peak(at: $0, of: gains) }
                bytes.append(
                    UInt8(truncatingIfNeeded: (presence * tuned.sweep.presenceWeight * gainScale).nearestInteger))
            }
        }
        var run = IndexRun()
        bytes.withUnsafeBytes { run.append($0) }
        let chance: Float = run.places(of: madeUpSweeps[grain] ?? [])[0].map { $0.best?.promise ?? 0 }.mean
        bytes[0] = UInt8(clamping: (chance * chanceScale).nearestInteger)
        return bytes
    }

    private static func peak(at pitchClass: Int, of gains: Octave) -> UInt8 {
        UInt8(8 * pitchClass + ((gains[pitchClass] + tuned.sweep.floor) * gainScale).nearestInteger.clamped(to: 0...7))
    }
}

extension SongMap {
    /// The bytes to store, from which a search knows where to look.
    package var indexes: [SongGrain: [UInt8]] {
        SongGrain.allCases.reduce(into: [:]) { $0[$1] = SongIndex.encode(self, grain: $1) }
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
