import WhistleModel
import WhistleSignal
import WhistleSystem

extension Melody {
    /// The notes that were heard, with their times in the recording, in the singer's own tuning rounded to semitones.
    package var notes: [Note] {
        let held: [HeldPitch] = frames.stretches(partedBy: 0).flatMap { run in
            let starts: [Int] = [run.lowerBound] + run.dropFirst().filter { frames[$0].isOnset }
            return zip(starts, starts.dropFirst() + [run.upperBound]).flatMap { HeldPitch.all(in: frames[$0..<$1]) }
        }
        return zip(held, Intonation.semitones(of: held)).map { held, pitch in
            Note(
                pitch: pitch.clamped(to: 0...127), start: Double(held.frames.lowerBound) * Self.frameDuration,
                duration: Double(held.frames.count) * Self.frameDuration)
        }
    }
}

/// Rounds sung pitches to semitones. Few people sing at concert pitch, most drift, and all mean the notes of a scale.
enum Intonation {
    /// Tunings that are tried within each semitone.
    private static let stepsPerSemitone: Int = 8
    /// What a note outside the major scale costs. A note that is sung within 0.3 semitones of one stays there.
    private static let accidentalCost: Float = 0.35
    private static let scale: [Int] = [0, 2, 4, 5, 7, 9, 11]
    /// Notes of this many frames or more have their whole say.
    private static let fullLength: Int = 8

    /// The MIDI note of each held pitch.
    static func semitones(of notes: [HeldPitch]) -> [Int] {
        let tonics: [Int] = tonics(of: notes)
        // The drift is taken out, and the whole is put in the key nearest to where it was sung.
        let meanTonic = Float(tonics.reduce(0, +)) / Float(max(1, tonics.count) * stepsPerSemitone)
        return zip(notes, tonics).map { degree(of: $0.pitch, tonic: $1).semitones + meanTonic.nearestInteger }
    }

    /// The pitch of the scale's tonic at each note, in steps, on the cheapest path (Viterbi's algorithm).
    private static func tonics(of notes: [HeldPitch]) -> [Int] {
        let count: Int = 12 * stepsPerSemitone
        var totals: [Float] = Array(repeating: 0, count: count)
        var moves: [[Int8]] = []
        for note in notes {
            let weight = Float(min(fullLength, note.frames.count)) / Float(fullLength)
            let before: [Float] = totals
            let cost: (Int, Int8) -> Float = {
                before[($0 - Int($1) + count) % count] + Float(abs($1)) * tuned.intonation.driftCost
            }
            let best: [Int8] = before.indices.map { tonic in [0, -1, 1].min { cost(tonic, $0) < cost(tonic, $1) } ?? 0 }
            totals = before.indices.map { cost($0, best[$0]) + weight * degree(of: note.pitch, tonic: $0).cost }
            moves.append(best)
        }
        var tonic: Int = totals.indices.min { totals[$0] < totals[$1] } ?? 0
        var tonics: [Int] = []
        for best in moves.reversed() {
            tonics.append(tonic)
            tonic -= Int(best[(tonic % count + count) % count])
        }
        return tonics.reversed()
    }

    /// The semitones above a tonic that a pitch was meant as.
    private static func degree(of pitch: Float, tonic: Int) -> (semitones: Int, cost: Float) {
        let height: Float = pitch - Float(tonic) / Float(stepsPerSemitone)
        let cost: (Int) -> Float = { semitones in
            let error: Float = height - Float(semitones)
            return error * error + (scale.contains((semitones % 12 + 12) % 12) ? 0 : accidentalCost)
        }
        let below = Int(height.rounded(.down))
        let semitones: Int = cost(below) <= cost(below + 1) ? below : below + 1
        return (semitones, cost(semitones))
    }
}

/// A note as it was sung, before it is brought into tune.
struct HeldPitch {
    /// About four seconds. A longer note is found in parts, which are joined again.
    private static let mostFrames: Int = 128

    var frames: Range<Int>
    var pitch: Float

    /// Cuts an unbroken sound where its pitch moves, so that the error of holding each part's pitch is least.
    static func all(in frames: ArraySlice<PitchFrame>) -> [HeldPitch] {
        let pitches: [Float] = frames.compactMap(\.pitch)
        let weights: [Float] = pitches.indices.map { steadiness(of: pitches, at: $0) }
        guard pitches.count >= tuned.heldPitch.fewestFrames else { return [] }
        // For each number of frames: the least cost of so many, and their last note.
        var costs: [Float] = [0] + repeatElement(.infinity, count: pitches.count)
        var lastNotes: [HeldPitch?] = Array(repeating: nil, count: pitches.count + 1)
        for end in tuned.heldPitch.fewestFrames...pitches.count {
            var sum: Float = 0
            var weight: Float = 0
            var error: Float = 0
            for start in (max(0, end - mostFrames)..<end).reversed() {
                if weight > 0 {
                    let share: Float = weights[start] * weight / (weights[start] + weight)
                    error += share * min(tuned.heldPitch.largestError, abs(pitches[start] - sum / weight))
                }
                sum += weights[start] * pitches[start]
                weight += weights[start]
                guard end - start >= tuned.heldPitch.fewestFrames,
                    costs[start] + error + tuned.heldPitch.noteCost < costs[end]
                else { continue }
                costs[end] = costs[start] + error + tuned.heldPitch.noteCost
                lastNotes[end] = HeldPitch(frames: start..<end, pitch: sum / weight)
            }
        }
        var notes: [HeldPitch] = []
        while var note = lastNotes[notes.last?.frames.lowerBound ?? pitches.count] {
            if let next = notes.last, abs(next.pitch - note.pitch) < tuned.heldPitch.smallestStep {
                note.frames = note.frames.lowerBound..<notes.removeLast().frames.upperBound
            }
            note.pitch = pitches[note.frames].median ?? note.pitch
            notes.append(note)
        }
        return notes.reversed().map {
            HeldPitch(
                frames: frames.startIndex + $0.frames.lowerBound..<frames.startIndex + $0.frames.upperBound,
                pitch: $0.pitch)
        }
    }

    /// 1 for a frame with a neighbour at its pitch, and little in a glide.
    private static func steadiness(of pitches: [Float], at index: Int) -> Float {
        let slope: Float =
            [index - 1, index + 1].filter(pitches.indices.contains).map { abs(pitches[$0] - pitches[index]) }.min() ?? 0
        return 1 / (1 + (slope / tuned.heldPitch.glide) * (slope / tuned.heldPitch.glide))
    }
}

extension PitchCurve {
    /// Enough to find the tune on an instrument, and few enough for a line.
    private static let namedNotes: Int = 12

    package init(_ melody: Melody?) {
        let names: [String] = Self.names(of: melody?.notes.map(\.pitch) ?? [])
        self.init(pitches: melody?.pitches ?? [], firstNotes: Array(names.prefix(Self.namedNotes)))
    }

    /// Spells pitches with the sharps or the flats of the key that holds most of them.
    static func names(of pitches: [Int]) -> [String] {
        // Keys and notes are counted in fifths from C. A major scale runs from one below its key to five above.
        func fifths(of pitch: Int, from lowest: Int) -> Int { lowest + ((7 * pitch - lowest) % 12 + 12) % 12 }
        func fit(of key: Int) -> Int { pitches.count { fifths(of: $0, from: key - 1) <= key + 5 } }
        let key: Int = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].max { fit(of: $0) < fit(of: $1) } ?? 0
        let names: [String] = [
            "G♭", "D♭", "A♭", "E♭", "B♭", "F", "C", "G", "D", "A", "E", "B", "F♯", "C♯", "G♯", "D♯", "A♯",
        ]
        return pitches.map { names[fifths(of: $0, from: (key - 3).clamped(to: -6 ... -1)) + 6] + String($0 / 12 - 1) }
    }
}
