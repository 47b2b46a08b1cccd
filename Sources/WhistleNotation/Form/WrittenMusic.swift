/// A `P:` label among the music.
struct PartLabel: Equatable {
    var letter: UInt8
    /// Tells two labels with one letter apart.
    var serial: Int
}

/// One voice in the order in which it is written: the steps that sound, and the signs between them that steer.
struct WrittenMusic {
    enum Sound {
        case note(pitch: Int, isTied: Bool)
        case rest
        case tempo(Tempo)
    }

    struct Step {
        var sound: Sound
        /// In whole notes.
        var length: Double
    }

    enum Sign {
        case repeatStart
        /// The section is played `times` in all, unless its endings ask for more.
        case repeatEnd(times: Int)
        case ending(Passes)
        case doubleBar
        case part(UInt8)

        var partLetter: UInt8? {
            if case .part(let letter) = self { letter } else { nil }
        }
    }

    struct Mark {
        var sign: Sign
        /// The index of the step that it stands before.
        var step: Int
    }

    struct PlacedSignpost {
        var sign: Signpost
        var step: Int
    }

    private(set) var steps: [Step] = []
    private(set) var marks: [Mark] = []
    private(set) var signposts: [PlacedSignpost] = []
    /// By step, its syllable in each verse, which may be empty.
    var syllables: [Int: [String]] = [:]
    /// For each step and for the end, how many notes stand before it.
    private var notesBefore: [Int] = [0]
    private var part: PartLabel?

    var size: WrittenSize {
        let notes: Int = notesBefore[steps.count]
        return WrittenSize(notes: notes, signs: steps.count - notes + marks.count + signposts.count)
    }

    var endsInTie: Bool {
        if case .note(_, isTied: true) = steps.last?.sound { true } else { false }
    }

    func noteCount(in steps: Range<Int>) -> Int { notesBefore[steps.upperBound] - notesBefore[steps.lowerBound] }

    mutating func append(_ sound: Sound, length: Double) {
        let count: Int = if case .note = sound { 1 } else { 0 }
        notesBefore.append(notesBefore[steps.count] + count)
        steps.append(Step(sound: sound, length: length))
    }

    mutating func append(_ sign: Sign) {
        marks.append(Mark(sign: sign, step: steps.count))
    }

    mutating func append(_ signpost: Signpost) {
        // A direction is often written both as a sign and in words.
        let isRepeated: Bool = signposts.last?.sign == signpost && signposts.last?.step == steps.count
        if !isRepeated { signposts.append(PlacedSignpost(sign: signpost, step: steps.count)) }
    }

    mutating func append(_ bar: BarLine) {
        if bar.repeatsBefore > 0 {
            append(.repeatEnd(times: bar.repeatsBefore + 1))
        } else if bar.isDouble {
            append(.doubleBar)
        }
        if bar.startsRepeat { append(.repeatStart) }
    }

    /// It is the next in its row if another ending has just led back, and else the first.
    mutating func appendUnnumberedEnding() {
        var pass: Int = 1
        if case .repeatEnd = marks.last?.sign, marks.last?.step == steps.count,
            case .ending(let before) = marks.dropLast().last?.sign
        {
            pass = before.last + 1
        }
        append(.ending(Passes(pass)))
    }

    /// Marks the start of `label`, unless the voice is in that part already.
    mutating func enter(_ label: PartLabel) {
        if part != label { append(.part(label.letter)) }
        part = label
    }

    mutating func tieLastNote() {
        guard case .note(let pitch, _) = steps.last?.sound else { return }
        steps[steps.count - 1].sound = .note(pitch: pitch, isTied: true)
    }

    mutating func scaleLastStep(by factor: Double) {
        if !steps.isEmpty { steps[steps.count - 1].length *= factor }
    }
}

/// How much is written in a voice or a tune.
struct WrittenSize {
    var notes: Int = 0
    var signs: Int = 0

    /// Adds what one voice grew by, and refuses a tune as soon as it is too large.
    mutating func grow(from before: WrittenSize = WrittenSize(), to after: WrittenSize) throws(NotationError) {
        notes += after.notes - before.notes
        signs += after.signs - before.signs
        guard notes <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        guard signs <= NotationLimit.signs.maximum else { throw .overLimit(.signs) }
    }
}
