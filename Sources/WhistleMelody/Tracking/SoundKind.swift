/// What a moment of a recording is, and so which detector hears it.
enum SoundKind: CaseIterable {
    /// Talk, noise or silence.
    case other
    /// Humming, singing or a low instrument.
    case song
    /// Whistling or a high instrument.
    case tone

    /// A frame's evidence for a tone, on the scale of `Singing.odds`: a lone one, a pure one over talk or rumble, and
    /// a voice without one.
    private static let loneTone: Float = 10
    private static let pureTone: Float = 3
    private static let missingTone: Float = -5
    /// A lone tone is also evidence of song, though less, so that a fiddle is heard across both ranges.
    private static let loneToneInSong: Float = 6
    /// What a frame of voice earns as song before its odds: leaving a little talk in costs less than losing notes.
    private static let songBias: Float = 0.5
    /// What a change of kind costs while the sound goes on, and in a pause.
    private static let changeCost: Float = 120
    private static let changeCostInPause: Float = 40

    /// The kind of each frame on the path that the evidence favours most (Viterbi's algorithm).
    static func kinds(singing: [Float], tones: PitchTrack, in detections: Detections) -> [SoundKind] {
        var totals: SIMD3<Float> = .zero
        var origins: [SIMD3<UInt8>] = []
        for (index, odds) in singing.enumerated() {
            let tone: Tone? = tones.pitches[index] == nil ? nil : detections.tones[index]
            let earned: SIMD3<Float> = evidence(singing: odds, tone: tone)
            let best: Int = strongest(of: totals)
            let changed: Float = totals[best] - (earned == .zero ? changeCostInPause : changeCost)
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
        let song: Float = odds == 0 ? 0 : odds + songBias
        guard let tone, tone.isHigh, tone.isPure else { return SIMD3(0, song, odds == 0 ? 0 : missingTone) }
        return tone.isAlone ? SIMD3(0, loneToneInSong, loneTone) : SIMD3(0, min(song, pureTone), pureTone)
    }

    private static func strongest(of totals: SIMD3<Float>) -> Int {
        totals.indices.max { totals[$0] < totals[$1] } ?? 0
    }
}
