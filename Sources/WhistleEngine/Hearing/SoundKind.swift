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

/// Tells a melody from a steady tone, a drawled word, or the scraps of pitch in noise.
enum Tunefulness {
    /// Frames, two and a half seconds. What lies on either side of a longer pause is judged apart.
    static let longestPause: Int = 78

    /// About 0.7 seconds of pitched sound.
    private static let fewestPitchedFrames: Int = 22
    /// Semitones that a melody spans at least. Beeps and the remains of mains hum span less.
    private static let narrowestRange: Float = 0.9
    /// What the odds of singing must add up to.
    private static let leastOdds: Float = 100

    /// So few frames of pitch, with so many of rest on either side, are a click, a cough or a squeak.
    private static let longestScrap: Int = 4
    private static let restAroundScrap: Int = 15

    /// The bits of pitch that are too short and too lonely to be notes.
    static func scraps(in frames: [PitchFrame]) -> [Range<Int>] {
        frames.stretches(partedBy: restAroundScrap).filter { frames[$0].count { $0.pitch != nil } <= longestScrap }
    }

    /// Whether a stretch has enough pitch, which moves, and is whistled, played or clearly sung.
    static func isMelody(_ frames: ArraySlice<PitchFrame>, sounds: ArraySlice<SoundKind>, singing: ArraySlice<Float>)
        -> Bool
    {
        let heard: [Float] = frames.compactMap(\.pitch).sorted()
        let outliers: Int = heard.count / 20
        guard heard.count >= fewestPitchedFrames, heard[heard.count - 1 - outliers] - heard[outliers] >= narrowestRange
        else { return false }
        let tones: Int = frames.indices.count { sounds[$0] == .tone && frames[$0].pitch != nil }
        let odds: Float = singing.indices.reduce(0) { $0 + (sounds[$1] == .song ? singing[$1] : 0) }
        return tones >= fewestPitchedFrames || odds >= leastOdds
    }
}

/// Finds a tune that is sung as "da da da". Its many breaks are like talk's, but each syllable keeps one pitch.
enum Staccato {
    /// Frames of a syllable, and the mean semitones by which a level one strays from its middle pitch.
    private static let syllableLengths: ClosedRange<Int> = 2...8
    private static let largestSpread: Float = 0.35
    /// Of the sound of so many runs in a row, this share must be level syllables.
    private static let runsInRow: Int = 12
    private static let leastShare: Float = 0.7
    /// Semitones that those syllables span at least. A flat speaker's are level too, but all near one pitch.
    private static let narrowestRange: Float = 4.5

    /// The frames that are sung so. They may overlap. `runs` are the unbroken stretches of `pitches`.
    static func stretches(of runs: [Range<Int>], in pitches: [Float?]) -> [Range<Int>] {
        let levels: [Float?] = runs.map { level(ofSyllable: pitches[$0].compactMap { $0 }) }
        return runs.indices.dropLast(runsInRow - 1).compactMap { first in
            let row: Range<Int> = first..<first + runsInRow
            let sound: Int = runs[row].reduce(0) { $0 + $1.count }
            let levelSound: Int = row.reduce(0) { $0 + (levels[$1] == nil ? 0 : runs[$1].count) }
            let notes: [Float] = levels[row].compactMap { $0 }
            let range: Float = (notes.max() ?? 0) - (notes.min() ?? 0)
            guard Float(levelSound) >= leastShare * Float(sound), range >= narrowestRange else { return nil }
            return runs[first].lowerBound..<runs[row.upperBound - 1].upperBound
        }
    }

    /// Nil unless the pitches are a syllable that keeps one.
    private static func level(ofSyllable pitches: [Float]) -> Float? {
        guard syllableLengths.contains(pitches.count), let middle = pitches.median else { return nil }
        return pitches.reduce(0) { $0 + abs($1 - middle) } < largestSpread * Float(pitches.count) ? middle : nil
    }
}

/// Tells a voice that sings or hums from one that speaks.
///
/// A singer holds pitches, at an even loudness, in one timbre and with few breaks. A speaker's never settle.
enum Singing {
    /// Frames of a rest that is a break in the voice. A longer one is a pause, and says nothing.
    private static let longestBreak: Int = 10
    private static let oddsInBreak: Float = -5.9
    /// What a frame of `Staccato` counts for at least, which is about what one of plain singing does.
    private static let oddsInStaccato: Float = 3

    /// For each frame, its evidence that the voice sings: above 0 for song, below for talk, and 0 in a pause.
    ///
    /// The mean over 40 frames is a logistic regression, of 600 hums and songs against 336 clips of speech from
    /// espeak-ng and Piper, about half of each with echo, noise or a telephone's band.
    static func odds(of voice: PitchTrack, in detections: Detections) -> [Float] {
        var odds: [Float] = Array(repeating: 0, count: voice.pitches.count)
        var previousEnd: Int?
        let runs: [Range<Int>] = voice.pitches.map { PitchFrame(pitch: $0) }.stretches(partedBy: 0)
        for run in runs {
            if let previousEnd, run.lowerBound - previousEnd <= longestBreak {
                for index in previousEnd..<run.lowerBound { odds[index] = oddsInBreak }
            }
            previousEnd = run.upperBound
            let pitches: [Float] = voice.pitches[run].compactMap { $0 }
            let held: [Float] = Self.held(pitches, frames: 5, within: 0.6)
            let still: [Float] = Self.held(pitches, frames: 4, within: 0.25)
            let levels: [Float] = voice.powers[run].map { Float.log($0 + .leastNormalMagnitude) }
            for (place, index) in run.enumerated() {
                odds[index] =
                    3.7 * held[place] + 5.2 * still[place] - 10.5
                    - 3.7 * Float.log(min(2, flutter(of: levels, at: place)) + 0.05)
                    - 3.6 * Float.log(min(3, swell(of: levels, at: place)) + 0.1)
                    - 4.3 * Float.log(detections.flux[index] + 0.03)
            }
        }
        for index in Staccato.stretches(of: runs, in: voice.pitches).joined() where odds[index] != 0 {
            odds[index] = max(odds[index], oddsInStaccato)
        }
        return odds
    }

    /// The mean change of level from a frame to its neighbours.
    private static func flutter(of levels: [Float], at place: Int) -> Float {
        let near: ClosedRange<Int> = max(0, place - 1)...min(levels.count - 1, place + 1)
        return levels[near].reduce(0) { $0 + abs($1 - levels[place]) } / Float(max(1, near.count - 1))
    }

    /// The change of level across five frames.
    private static func swell(of levels: [Float], at place: Int) -> Float {
        abs(levels[min(levels.count - 1, place + 2)] - levels[max(0, place - 2)])
    }

    /// 1 for each pitch that is among so many frames within so many semitones, else 0.
    private static func held(_ pitches: [Float], frames: Int, within range: Float) -> [Float] {
        var held: [Float] = Array(repeating: 0, count: pitches.count)
        for start in 0..<max(0, pitches.count - frames + 1) {
            let stretch: ArraySlice<Float> = pitches[start..<start + frames]
            guard (stretch.max() ?? 0) - (stretch.min() ?? 0) < range else { continue }
            held.replaceSubrange(stretch.indices, with: repeatElement(1, count: frames))
        }
        return held
    }
}
