import WhistleSignal
import WhistleSystem

/// What a moment of a recording is, and so which detector hears it.
enum SoundKind: CaseIterable {
    /// Talk, noise or silence.
    case other
    /// Humming, singing or a low instrument.
    case song
    /// Whistling or a high instrument.
    case tone

    /// The kind of each frame on the path that the evidence favours most (Viterbi's algorithm).
    static func kinds(singing: [Float], tones: PitchTrack, in detections: Detections) -> [SoundKind] {
        var totals: SIMD3<Float> = .zero
        var origins: [SIMD3<UInt8>] = []
        for (index, odds) in singing.enumerated() {
            let tone: Tone? = tones.pitches[index] == nil ? nil : detections.tones[index]
            let earned: SIMD3<Float> = evidence(singing: odds, tone: tone)
            let best: Int = strongest(of: totals)
            let changed: Float =
                totals[best] - (earned == .zero ? tuned.soundKind.changeCostInPause : tuned.soundKind.changeCost)
            origins.append(SIMD3(totals.indices.map { UInt8(totals[$0] < changed ? best : $0) }))
            totals = totals.replacing(with: changed, where: totals .< changed) + earned - totals[best]
        }
        var state: Int = strongest(of: totals)
        var kinds: [SoundKind] = []
        for origin in origins.reversed() {
            kinds.append(allCases[state])
            state = Int(origin[state])
        }
        return kinds.reversed()
    }

    /// What one frame earns as each kind.
    private static func evidence(singing odds: Float, tone: Tone?) -> SIMD3<Float> {
        guard let tone, tone.isHigh, tone.isPure else {
            return SIMD3(0, odds, odds == 0 ? 0 : tuned.soundKind.missingTone)
        }
        return tone.isAlone
            ? SIMD3(0, tuned.soundKind.loneToneInSong, tuned.soundKind.loneTone)
            : SIMD3(0, min(odds, tuned.soundKind.pureTone), tuned.soundKind.pureTone)
    }

    private static func strongest(of totals: SIMD3<Float>) -> Int {
        totals.indices.max { totals[$0] < totals[$1] } ?? 0
    }
}

/// Tells a melody from a steady tone, a drawled word, or the scraps of pitch in noise.
enum Tunefulness {
    /// Frames, two and a half seconds. What lies on either side of a longer pause is judged apart.
    static let longestPause: Int = 78

    /// About 0.7 seconds of pitched sound.
    private static let fewestPitchedFrames: Int = 22

    /// So few frames of pitch, with so many of rest on either side, are a click, a cough or a squeak.
    private static let longestScrap: Int = 4
    private static let restAroundScrap: Int = 15

    /// Turns all that is no melody into rests.
    static func keepMelody(in frames: inout [PitchFrame], sounds: [SoundKind], singing: [Float]) {
        for stretch in frames.stretches(partedBy: restAroundScrap)
        where frames[stretch].count(where: { $0.pitch != nil }) <= longestScrap {
            for index in stretch { frames[index] = PitchFrame() }
        }
        // A voice must be clearly sung, even beside a whistle.
        for stretch in frames.stretches(partedBy: longestPause) {
            let voiced: [Int] = stretch.filter { sounds[$0] == .song }
            guard voiced.reduce(0, { $0 + singing[$1] }) < tuned.tunefulness.leastOdds else { continue }
            for index in voiced { frames[index] = PitchFrame() }
        }
        for stretch in frames.stretches(partedBy: longestPause) where !isTune(frames[stretch]) {
            for index in stretch { frames[index] = PitchFrame() }
        }
    }

    /// Whether there is enough pitch, and it moves.
    private static func isTune(_ frames: ArraySlice<PitchFrame>) -> Bool {
        let heard: [Float] = frames.compactMap(\.pitch).sorted()
        let outliers: Int = heard.count / 20
        return heard.count >= fewestPitchedFrames
            && heard[heard.count - 1 - outliers] - heard[outliers] >= tuned.tunefulness.narrowestRange
    }
}
