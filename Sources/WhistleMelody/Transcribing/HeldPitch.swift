/// A note as it was sung, before it is brought into tune.
struct HeldPitch {
    /// What another note costs, in semitones of error on one steady frame. Less takes vibrato and scoops for notes.
    private static let noteCost: Float = 1.2
    /// The most that one frame's error counts for.
    private static let largestError: Float = 1.5
    /// A pitch that moves this many semitones a frame has half the say of a steady one.
    private static let glide: Float = 0.35
    private static let fewestFrames: Int = 2
    /// About four seconds. A longer note is found in parts, which are joined again.
    private static let mostFrames: Int = 128
    /// Neighbours that are closer than this many semitones are one note that has sagged.
    private static let smallestStep: Float = 0.6

    var frames: Range<Int>
    var pitch: Float

    /// Cuts an unbroken sound where its pitch moves, so that the error of holding each part's pitch is least.
    static func all(in frames: ArraySlice<PitchFrame>) -> [HeldPitch] {
        let pitches: [Float] = frames.compactMap(\.pitch)
        let weights: [Float] = pitches.indices.map { steadiness(of: pitches, at: $0) }
        guard pitches.count >= fewestFrames else { return [] }
        // For each number of frames: the least cost of so many, and their last note.
        var costs: [Float] = [0] + repeatElement(.infinity, count: pitches.count)
        var lastNotes: [HeldPitch?] = Array(repeating: nil, count: pitches.count + 1)
        for end in fewestFrames...pitches.count {
            var sum: Float = 0
            var weight: Float = 0
            var error: Float = 0
            for start in (max(0, end - mostFrames)..<end).reversed() {
                if weight > 0 {
                    let share: Float = weights[start] * weight / (weights[start] + weight)
                    error += share * min(largestError, abs(pitches[start] - sum / weight))
                }
                sum += weights[start] * pitches[start]
                weight += weights[start]
                guard end - start >= fewestFrames, costs[start] + error + noteCost < costs[end] else { continue }
                costs[end] = costs[start] + error + noteCost
                lastNotes[end] = HeldPitch(frames: start..<end, pitch: sum / weight)
            }
        }
        var notes: [HeldPitch] = []
        while var note = lastNotes[notes.last?.frames.lowerBound ?? pitches.count] {
            if let next = notes.last, abs(next.pitch - note.pitch) < smallestStep {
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
        return 1 / (1 + (slope / glide) * (slope / glide))
    }
}
