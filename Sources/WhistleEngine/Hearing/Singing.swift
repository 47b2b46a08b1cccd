import WhistleSignal
import WhistleSystem

/// Tells a voice that sings or hums from one that speaks.
///
/// A singer holds clear pitches, at an even loudness, with few breaks, and often on one syllable throughout. A speaker's
/// pitches sink and never settle, and their mouth never keeps still.
package enum Singing {
    /// Its weights are in Weights.swift, under this kind.
    package static let kind: String = "singing"

    /// A frame's measures, in the order of `names`.
    private typealias Measures = SIMD16<Float>
    private typealias Timbre = Detections.Timbre

    private static let names: [String] = [
        "break", "voiced", "held", "still", "rise", "movement", "length", "flutter", "swell", "flux", "variety",
        "noise",
    ]
    private static let weights: Measures = lanes(names.map { Fusion.fitted.weights[kind]?[$0] ?? 0 })

    /// For each frame, its evidence that the voice sings: above 0 for song, below for talk, and 0 in a pause.
    static func odds(of voice: PitchTrack, in detections: Detections) -> [Float] {
        measures(of: voice, in: detections).map { $0 == .zero ? 0 : ($0 * weights).sum() + tuned.singing.lean }
    }

    /// What the weights are fitted on: the measures of each piece of a sound that has a voice.
    package static func measures(of samples: [Float], sampleRate: Int) -> [[String: Float]] {
        guard PitchTracker.canTrack(samples, sampleRate: sampleRate) else { return [] }
        let detections = Detections(DecimatedSamples(samples: samples, sampleRate: sampleRate))
        let frames: [Measures] = measures(of: PitchTrack(voice: detections.periods), in: detections)
        return stride(from: 0, to: frames.count, by: tuned.singing.fittedFrames).compactMap { first in
            let sum: Measures = frames[first...].prefix(tuned.singing.fittedFrames).reduce(.zero, +)
            let values: [Float] = sum.indices.map { sum[$0] / tuned.singing.scale }
            return sum == .zero ? nil : Dictionary(uniqueKeysWithValues: zip(names, values))
        }
    }

    private static func measures(of voice: PitchTrack, in detections: Detections) -> [Measures] {
        var all: [Measures] = Array(repeating: .zero, count: voice.pitches.count)
        let runs: [Range<Int>] = voice.pitches.map { PitchFrame(pitch: $0) }.stretches(partedBy: 0)
        for (run, next) in zip(runs, runs.dropFirst())
        where next.lowerBound - run.upperBound <= tuned.singing.longestBreak {
            for index in run.upperBound..<next.lowerBound { all[index][0] = 1 }
        }
        let timbres: [Timbre] = detections.timbres
        for (number, run) in runs.enumerated() {
            let near: Range<Int> = number - tuned.singing.nearRuns..<number + tuned.singing.nearRuns + 1
            let around: [Timbre] = runs[near.clamped(to: runs.indices)].flatMap { timbres[$0] }
            let usual: Timbre = around.reduce(.zero, +) / Float(around.count)
            let pitches: [Float] = voice.pitches[run].compactMap { $0 }
            let held: [Float] = Self.held(pitches, frames: 5, within: tuned.singing.heldRange)
            let still: [Float] = Self.held(pitches, frames: 3, within: tuned.singing.stillRange)
            let levels: [Float] = voice.powers[run].map { Float.log($0 + .leastNormalMagnitude) }
            for (place, index) in run.enumerated() {
                let rise: Float = pitches[place] - pitches[max(0, place - 1)]
                all[index] = lanes([
                    0, 1, held[place], still[place], rise.clamped(to: -0.3...0.3),
                    Float.log(min(1, abs(rise)) + 0.05),
                    Float.log(Float(min(40, run.count)) / 10),
                    Float.log(min(2, flutter(of: levels, at: place)) + 0.05),
                    Float.log(min(3, swell(of: levels, at: place)) + 0.1),
                    Float.log(distance(timbres[index], timbres[max(0, index - 1)]) + 0.03),
                    Float.log(distance(timbres[index], usual) + 0.03),
                    Float.log(1.03 - min(1, detections.periods[index].strengths[0])),
                ])
            }
        }
        return all
    }

    /// From 0 to 2.
    private static func distance(_ a: Timbre, _ b: Timbre) -> Float { ((a - b) * (a - b)).squareRoot().sum() }

    private static func lanes(_ values: [Float]) -> Measures {
        values.indices.reduce(into: .zero) { $0[$1] = values[$1] }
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
