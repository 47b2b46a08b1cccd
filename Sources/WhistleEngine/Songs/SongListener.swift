import WhistleSignal
import WhistleSystem

/// Turns a song into its map and its fingerprint as it streams by. Besides those, it keeps only the last twenty seconds.
///
///     var listener = SongListener()
///     while let block = try music.read() { listener.hear(block) }
///     let (map, fingerprint) = listener.finish()
package struct SongListener {
    /// The rate at which it must be given stereo samples.
    package static let sampleRate: Int = 12_000

    private static let windowLength: Int = 1024
    private static let hop: Int = 384
    /// The steps that are heard at a time, besides the network's reach on each side.
    private static let blockSteps: Int = 288
    /// A pitch that is less likely than this is not stored.
    private static let leastProbability: Float = 0.004

    private var spectrum: BandSpectrum = BandSpectrum(
        sampleRate: sampleRate, windowLength: windowLength, lowestHertz: Network.lowestHertz,
        bandsPerOctave: Network.bandsPerOctave, bandCount: Network.bandCount)
    private var network: Network = Network()
    /// Left and right by turns, after half a window of silence that centres the first frame on the first sample.
    private var pending: [Float] = Array(repeating: 0, count: windowLength)
    /// The spectra that are still needed. The first `mapped` of them are in the map already.
    private var steps: [[FrameLanes]] = []
    private var mapped: Int = 0
    private var map: SongMap = SongMap()
    private var fingerprint: Fingerprint = Fingerprint()
    private var sampleCount: Int = 0

    package init() {}

    /// Takes samples of left and right by turns. Any values are safe; those that are not finite count as silence.
    package mutating func hear(_ samples: [Float]) {
        pending += samples
        let unpaired: Int = sampleCount % 2
        sampleCount += samples.count
        let fresh: StrideTo<Int> = stride(from: pending.count - samples.count - unpaired, to: pending.count - 1, by: 2)
        fingerprint.hear(fresh.map { (pending[$0] + pending[$0 + 1]) / 2 })
        var start: Int = 0
        while start + 2 * (Self.hop + Self.windowLength) <= pending.count {
            steps.append(spectrum.powers(of: step(from: start)))
            start += 4 * Self.hop
            guard steps.count == mapped + Self.blockSteps + Network.reach else { continue }
            extendMap(upTo: steps.count - Network.reach)
            steps.removeFirst(steps.count - 2 * Network.reach)
            mapped = Network.reach
        }
        pending.removeFirst(start)
    }

    package consuming func finish() -> (map: SongMap, fingerprint: [UInt8]) {
        hear(Array(repeating: 0, count: Self.windowLength))
        if !steps.isEmpty { extendMap(upTo: steps.count) }
        return (map, fingerprint.peaks)
    }

    /// The middle and the side of one frame, and then of the next.
    private func step(from start: Int) -> [FrameLanes] {
        pending.withUnsafeBufferPointer { samples in
            (0..<Self.windowLength).map { index in
                let early: Int = start &+ 2 &* index
                let late: Int = early &+ 2 &* Self.hop
                let left = FrameLanes(samples[early], samples[early], samples[late], samples[late])
                let right = FrameLanes(samples[early &+ 1], samples[early &+ 1], samples[late &+ 1], samples[late &+ 1])
                return (left + FrameLanes(1, -1, 1, -1) * right) / 2
            }
        }
    }

    private mutating func extendMap(upTo end: Int) {
        for heard in network.listen(to: steps)[mapped..<end] {
            addPeaks(of: heard.voice, count: SongMap.voicePitches)
            addPeaks(of: heard.lead, count: SongMap.leadPitches)
        }
    }

    /// Each peak takes the probability of the semitone around it, and lies at the mean of that.
    private mutating func addPeaks(of probabilities: consuming [Float], count: Int) {
        for _ in 0..<count {
            let top: Int = probabilities.indices.max { probabilities[$0] < probabilities[$1] } ?? 0
            var sum: Float = 0
            var moment: Float = 0
            for pitch in (top - 1..<top + 2).clamped(to: probabilities.indices) {
                sum += probabilities[pitch]
                moment += probabilities[pitch] * Float(pitch)
                probabilities[pitch] = 0
            }
            let fifths: Float = moment / sum * Float(SongMap.fifthsPerOctave) / Float(Network.bandsPerOctave)
            let isHeard: Bool = sum >= Self.leastProbability
            map.append(
                SongMap.Pitch(fifths: isHeard ? fifths.nearestInteger : 0, weight: isHeard ? sum.squareRoot() : 0))
        }
    }
}
