import WhistleSignal
import WhistleSystem

/// A stretch of a query, short enough to be in one key and tempo and from one place in a song.
struct Hum {
    struct Frame {
        /// MIDI semitones, nil in a rest.
        var pitch: Float?
        var isOnset: Bool = false
        /// Whether the song may rest here for longer than the hum does. Few people count out the bars between two lines.
        var mayWait: Bool = false
    }

    /// The hum during one step of a song.
    struct Row {
        /// In a rest, that of the row before.
        var pitch: Float
        /// From 0 in a rest to 1 for a steady pitch.
        var weight: Float = 0
        /// The share of it that has a pitch.
        var share: Float = 0
        var isOnset: Bool = false
        var mayWait: Bool = false
        /// What it counts for in a match, about 1 on average.
        var emphasis: Float = 0

        var pitchClass: Int { (pitch * Chromagram.classesPerSemitone).nearestInteger & (Chromagram.classCount - 1) }
    }

    /// Twelve seconds. A longer query is cut into equal parts.
    private static let mostFrames: Int = 375
    /// Each part costs a search, and what three cannot name, more seldom do.
    private static let mostParts: Int = 3

    let frames: [Frame]
    /// Seconds from the query's first note to this part's.
    var start: Double = 0

    /// The parts of a melody, each of which starts and ends with a note.
    static func parts(of melody: Melody) -> [Hum] {
        var restLength: Int = tuned.hum.longestRest
        let heard: [Frame] = zip(melody.pitches, melody.onsets).compactMap { pitch, isOnset in
            restLength = pitch == nil ? restLength + 1 : 0
            guard restLength <= tuned.hum.longestRest else { return nil }
            return Frame(pitch: pitch, isOnset: isOnset, mayWait: restLength == tuned.hum.breath)
        }
        let sung: ArraySlice<Frame> = trimmed(heard.prefix(mostParts * mostFrames))
        let count: Int = (sung.count + mostFrames - 1) / mostFrames
        return (0..<count).map { part in
            let frames: ArraySlice<Frame> = trimmed(sung[part * sung.count / count..<(part + 1) * sung.count / count])
            return Hum(frames: Array(frames), start: Double(frames.startIndex) * Melody.frameDuration)
        }
    }

    private static func trimmed(_ frames: ArraySlice<Frame>) -> ArraySlice<Frame> {
        guard let last = frames.lastIndex(where: { $0.pitch != nil }) else { return [] }
        return frames[...last].drop { $0.pitch == nil }
    }

    /// The hum in rows of `length` frames, which is at least one.
    func rows(ofFrames length: Float) -> [Row] {
        var held: Float = frames.first?.pitch ?? 0
        let rows: [Row] = (0..<Int(Float(frames.count) / length)).map { row in
            let span: Range<Int> = (Float(row) * length).nearestInteger..<(Float(row + 1) * length).nearestInteger
            let covered: ArraySlice<Frame> = frames[span.clamped(to: frames.indices)]
            let pitches: [Float] = covered.compactMap(\.pitch).sorted()
            let mayWait: Bool = covered.contains(where: \.mayWait)
            guard let lowest = pitches.first, let highest = pitches.last else {
                return Row(pitch: held, mayWait: mayWait)
            }
            let lower: Float = pitches[(pitches.count - 1) / 2]
            let upper: Float = pitches[pitches.count / 2]
            held = upper - lower > 0.5 ? upper : (lower + upper) / 2
            let share = Float(pitches.count) / Float(covered.count)
            return Row(
                pitch: held, weight: highest - lowest > tuned.hum.largestSpread ? share * tuned.hum.glideWeight : share,
                share: share, isOnset: covered.contains(where: \.isOnset), mayWait: mayWait)
        }
        return Self.emphasised(rows, secondsEach: length * Float(Melody.frameDuration))
    }

    /// Chance fits a long note far more easily than as many seconds of short ones.
    private static func emphasised(_ plain: [Row], secondsEach: Float) -> [Row] {
        var rows: [Row] = plain
        let rarities: [Float] = Rarity.of(rows.map { ($0.pitch, $0.weight) })
        let starts: [Int] = rows.indices.filter {
            $0 == 0 || rows[$0].isOnset || abs(rows[$0].pitch - rows[$0 - 1].pitch) > tuned.hum.noteStep
        }
        for note in zip(starts, starts.dropFirst() + [rows.count]).map(..<) {
            let seconds: Float = max(tuned.hum.shortestNote, rows[note].reduce(0) { $0 + $1.weight } * secondsEach)
            for index in note {
                rows[index].emphasis =
                    rows[index].weight * rarities[index] * Float.pow(seconds, -tuned.hum.lengthDiscount)
            }
        }
        let scale: Float = Float(rows.count { $0.weight > 0 }) / rows.reduce(1e-3) { $0 + $1.emphasis }
        for index in rows.indices { rows[index].emphasis *= scale }
        return rows
    }

    /// A tune of the same kind that is in no song: upside down, backwards or both, and begun somewhere else.
    func decoy(number: Int, of count: Int) -> Hum {
        var changed: [Frame] = frames
        for index in frames.indices where number % 3 != 0 {
            changed[index].pitch = frames[index].pitch.map { 128 - $0 }
        }
        if number % 3 != 1 { changed.reverse() }
        let cut: Int = changed.count * (number / 3 * 3) / count
        return Hum(frames: Array(changed[cut...] + changed[..<cut]), start: start)
    }
}
