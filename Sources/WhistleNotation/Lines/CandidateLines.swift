import WhistleModel
import WhistleSystem

extension Score {
    /// A score of those of `candidates` that could be whistled, in their order; nil when all are empty.
    ///
    /// Drones and stray notes are dropped unless there is nothing else. So is a line that doubles an earlier one,
    /// in any key.
    init?(title: String, candidates: [[Note]], words: [Lyrics.Line] = []) throws(NotationError) {
        var lines: [[Note]] = candidates.filter(\.isTuneful)
        if lines.count > 1 {
            var seen: Set<[Int]> = []
            lines = lines.filter { seen.insert($0.intervals).inserted }
        } else if lines.isEmpty {
            guard let first = candidates.first(where: { !$0.isEmpty }) else { return nil }
            lines = [first]
        }
        self.init(title: title, lines: lines)
        lyrics = Lyrics(lines: words.withoutRepeats)
        guard duration <= Double(NotationLimit.duration.maximum) else { throw .overLimit(.duration) }
    }
}

extension [Note] {
    /// The opening of Beethoven's Fifth, four notes on two pitches, is the least that anyone would know.
    fileprivate var isTuneful: Bool { count >= 4 && contains { $0.pitch != self[0].pitch } }

    /// Semitones from each note to the next.
    var intervals: [Int] { zip(self, dropFirst()).map { $1.pitch - $0.pitch } }
}

/// What the name of a track or voice says that it plays.
enum PartRole {
    case melody
    case accompaniment
    case drums
    case unknown

    private static let melodyWords: Set<String> = Set(
        wordsOf: "melody melodie melodia melodi melo vocal vocals vox lead tune theme soprano canto gesang chant")
    private static let accompanimentWords: Set<String> = Set(
        wordsOf: """
            bass basso basse bajo chord chords accompaniment accomp acc backing background harmony pad rhythm
            descant counter left lh
            """)
    private static let drumWords: Set<String> = Set(
        wordsOf: "drum drums drumkit drumset percussion perc snare hihat cymbal cymbals schlagzeug batterie bateria")

    init(name: String) {
        let words: Set<String> = Set(name.words)
        if !words.isDisjoint(with: Self.drumWords) && !words.contains("steel") {
            self = .drums
        } else if !words.isDisjoint(with: Self.accompanimentWords) {
            self = .accompaniment
        } else {
            self = words.isDisjoint(with: Self.melodyWords) ? .unknown : .melody
        }
    }
}

/// The line that a listener follows in a part that may play several notes at once.
enum TopLine {
    private struct Top {
        var note: Note
        /// The highest pitch that is struck under it.
        var hidden: Int?

        mutating func hide(_ pitch: Int) { hidden = max(hidden ?? pitch, pitch) }
    }

    /// Notes that start within these seconds are one chord. A pianist's hands are about this exact, and no
    /// melody moves so fast.
    private static let chordSpread: Double = 0.035
    /// A note is accompaniment when a higher one is held over more than this share of it. Legato playing overlaps
    /// by up to a half.
    private static let coveredShare: Double = 0.6
    /// A note this many semitones under the middle of the whole melody is further than songs reach.
    private static let accompanimentDepth: Int = 15
    /// How many accompanied notes on each side, about two bars, show where the two hands are playing.
    private static let neighbourCount: Int = 8
    /// The semitones from the middle of those notes down to the left hand: a fifth.
    private static let handGap: Int = 7

    /// One note at a time out of `notes`, which are in order of their start.
    static func of(_ notes: [Note]) -> [Note] {
        var line: [Top] = []
        for top in chordTops(of: notes) {
            let note: Note = top.note
            if let held = line.last?.note, held.end > note.start {
                if held.pitch > note.pitch && held.end - note.start > coveredShare * note.duration {
                    line[line.count - 1].hide(note.pitch)
                    continue
                }
                line[line.count - 1].note = Note(pitch: held.pitch, from: held.start, to: note.start)
            }
            line.append(top)
        }
        // A part that hides under a quarter of its notes is one voice, however low it goes.
        return 4 * line.count < 3 * notes.count ? withoutLeftHand(line) : line.map(\.note)
    }

    private static func chordTops(of notes: [Note]) -> [Top] {
        var tops: [Top] = []
        var chordStart: Double = -.infinity
        for note in notes {
            let isSpread: Bool = note.start - chordStart < chordSpread && tops.last?.note.end ?? 0 > note.start
            if let top = tops.last?.note, note.start == top.start || isSpread {
                if note.pitch > top.pitch { tops[tops.count - 1].note = note }
                if note.pitch != top.pitch { tops[tops.count - 1].hide(min(note.pitch, top.pitch)) }
            } else {
                chordStart = note.start
                tops.append(Top(note: note))
            }
        }
        return tops
    }

    /// Where the melody rests, the left hand shows through. It stays where it plays under the notes around it.
    private static func withoutLeftHand(_ line: [Top]) -> [Note] {
        let lowest: Int = middle(of: line.map(\.note.pitch)) - accompanimentDepth
        let line: [Top] = line.filter { $0.note.pitch > lowest }
        let accompanied: [Top] = line.filter { $0.hidden != nil }
        return line.filter { top in
            guard top.hidden == nil, !accompanied.isEmpty else { return true }
            let next: Int = accompanied.partitioningIndex { $0.note.start > top.note.start }
            let around: ArraySlice<Top> = accompanied.prefix(next + neighbourCount).dropFirst(
                max(next - neighbourCount, 0))
            let isWhereLeftHandPlays: Bool = around.contains { $0.hidden ?? 0 >= top.note.pitch }
            return !isWhereLeftHandPlays || top.note.pitch > middle(of: around.map(\.note.pitch)) - handGap
        }.map(\.note)
    }

    private static func middle(of pitches: [Int]) -> Int { pitches.sorted()[pitches.count / 2] }
}
