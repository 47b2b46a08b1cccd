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
        let song: Float = odds == 0 ? 0 : odds + tuned.soundKind.songBias
        guard let tone, tone.isHigh, tone.isPure else {
            return SIMD3(0, song, odds == 0 ? 0 : tuned.soundKind.missingTone)
        }
        return tone.isAlone
            ? SIMD3(0, tuned.soundKind.loneToneInSong, tuned.soundKind.loneTone)
            : SIMD3(0, min(song, tuned.soundKind.pureTone), tuned.soundKind.pureTone)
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
        guard heard.count >= fewestPitchedFrames,
            heard[heard.count - 1 - outliers] - heard[outliers] >= tuned.tunefulness.narrowestRange
        else { return false }
        let tones: Int = frames.indices.count { sounds[$0] == .tone && frames[$0].pitch != nil }
        let odds: Float = singing.indices.reduce(0) { $0 + (sounds[$1] == .song ? singing[$1] : 0) }
        return tones >= fewestPitchedFrames || odds >= tuned.tunefulness.leastOdds
    }
}

/// Finds a tune that is sung as "da da da". Its many breaks are like talk's, but each syllable keeps one pitch.
enum Staccato {
    /// The frames that are sung so. They may overlap. `runs` are the unbroken stretches of `pitches`.
    static func stretches(of runs: [Range<Int>], in pitches: [Float?]) -> [Range<Int>] {
        let levels: [Float?] = runs.map { level(ofSyllable: pitches[$0].compactMap { $0 }) }
        return runs.indices.dropLast(tuned.staccato.runsInRow - 1).compactMap { first in
            let row: Range<Int> = first..<first + tuned.staccato.runsInRow
            let sound: Int = runs[row].reduce(0) { $0 + $1.count }
            let levelSound: Int = row.reduce(0) { $0 + (levels[$1] == nil ? 0 : runs[$1].count) }
            let notes: [Float] = levels[row].compactMap { $0 }
            let range: Float = (notes.max() ?? 0) - (notes.min() ?? 0)
            guard Float(levelSound) >= tuned.staccato.leastShare * Float(sound), range >= tuned.staccato.narrowestRange
            else { return nil }
            return runs[first].lowerBound..<runs[row.upperBound - 1].upperBound
        }
    }

    /// Nil unless the pitches are a syllable that keeps one.
    private static func level(ofSyllable pitches: [Float]) -> Float? {
        guard tuned.staccato.syllableLengths.contains(pitches.count), let middle = pitches.median else { return nil }
        return pitches.reduce(0) { $0 + abs($1 - middle) } < tuned.staccato.largestSpread * Float(pitches.count)
            ? middle : nil
    }
}

/// Tells a voice that sings or hums from one that speaks.
///
/// A singer holds clear pitches, at an even loudness, in one timbre and with few breaks. A speaker's sink and never settle.
enum Singing {
    /// For each frame, its evidence that the voice sings: above 0 for song, below for talk, and 0 in a pause.
    static func odds(of voice: PitchTrack, in detections: Detections) -> [Float] {
        var odds: [Float] = Array(repeating: 0, count: voice.pitches.count)
        let runs: [Range<Int>] = voice.pitches.map { PitchFrame(pitch: $0) }.stretches(partedBy: 0)
        for (run, next) in zip(runs, runs.dropFirst())
        where next.lowerBound - run.upperBound <= tuned.singing.longestBreak {
            for index in run.upperBound..<next.lowerBound { odds[index] = tuned.singing.oddsInBreak }
        }
        for run in runs {
            let pitches: [Float] = voice.pitches[run].compactMap { $0 }
            let held: [Float] = Self.held(pitches, frames: 5, within: tuned.singing.heldRange)
            let still: [Float] = Self.held(pitches, frames: 3, within: tuned.singing.stillRange)
            let levels: [Float] = voice.powers[run].map { Float.log($0 + .leastNormalMagnitude) }
            let weights: Parameters.Singing = tuned.singing
            for (place, index) in run.enumerated() {
                let rise: Float = pitches[place] - pitches[max(0, place - 1)]
                var sum: Float = weights.bias + weights.held * held[place] + weights.still * still[place]
                sum += weights.rise * rise.clamped(to: -0.3...0.3)
                sum += weights.movement * Float.log(min(1, abs(rise)) + 0.05)
                sum += weights.length * Float.log(Float(min(40, run.count)) / 10)
                sum += weights.flutter * Float.log(min(2, flutter(of: levels, at: place)) + 0.05)
                sum += weights.swell * Float.log(min(3, swell(of: levels, at: place)) + 0.1)
                sum += weights.flux * Float.log(detections.flux[index] + 0.03)
                odds[index] = sum + weights.noise * Float.log(1.03 - min(1, detections.periods[index].strengths[0]))
            }
        }
        for index in Staccato.stretches(of: runs, in: voice.pitches).joined() where odds[index] != 0 {
            odds[index] = max(odds[index], tuned.singing.oddsInStaccato)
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
