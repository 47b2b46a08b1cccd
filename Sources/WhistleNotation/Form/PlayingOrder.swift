/// The way through one voice: which of its steps are played in each part, with repeats unfolded.
struct PlayingOrder {
    /// Runs of steps, and their size when played.
    struct Strain {
        let runs: [Range<Int>]
        let size: WrittenSize

        init(_ runs: [Range<Int>], of music: WrittenMusic) {
            self.runs = runs
            let notes: Int = runs.reduce(0) { $0 + music.noteCount(in: $1) }
            size = WrittenSize(notes: notes, signs: runs.reduce(0) { $0 + $1.count } - notes)
        }
    }

    /// Stands for the music above the first part, and for all of it where parts are not followed.
    static let opening: UInt8 = 0

    /// One strain for each part, or one for each time that it is played.
    private var strains: [UInt8: [Strain]] = [:]

    /// `playings` says how often each part is played. Of two parts with one letter, the later holds.
    init(through music: WrittenMusic, playings: [UInt8: Int], allowance: inout UnfoldingAllowance) throws(NotationError)
    {
        guard playings.count > 1 else {
            let runs: [Range<Int>] = try RepeatUnfolder.runs(
                of: music.steps.indices, marks: music.marks[...], allowance: &allowance)
            strains[Self.opening] = [Strain(music.followingJumps(in: runs), of: music)]
            return
        }
        var letter: UInt8 = Self.opening
        var rest: ArraySlice<WrittenMusic.Mark> = music.marks[...]
        var start: Int = 0
        while start < music.steps.count {
            let marks: ArraySlice<WrittenMusic.Mark> = rest.prefix { $0.sign.partLetter == nil }
            rest = rest.dropFirst(marks.count)
            let next: WrittenMusic.Mark? = rest.popFirst()
            let steps: Range<Int> = start..<(next?.step ?? music.steps.count)
            if !steps.isEmpty {
                strains[letter] = try Self.runs(of: steps, marks: marks, playings: playings[letter] ?? 0, &allowance)
                    .map { Strain($0, of: music) }
            }
            letter = next?.sign.partLetter ?? letter
            start = steps.upperBound
        }
    }

    /// What is heard when a part is played for the `playing`th time, counted from 0.
    func strain(of letter: UInt8, playing: Int) -> Strain? {
        strains[letter].map { $0[playing % $0.count] }
    }

    /// A part that is played as often as it has endings takes one each time, as ABC 2.1 says under "Variant endings".
    /// With two endings and a repeat sign, it is an ordinary repeat that the order plays twice.
    private static func runs(
        of steps: Range<Int>, marks: ArraySlice<WrittenMusic.Mark>, playings: Int, _ allowance: inout UnfoldingAllowance
    ) throws(NotationError) -> [[Range<Int>]] {
        var lastEnding: Int = 0
        var hasRepeat: Bool = false
        for mark in marks {
            if case .ending(let passes) = mark.sign { lastEnding = max(lastEnding, passes.last) }
            if case .repeatEnd = mark.sign { hasRepeat = true }
        }
        guard lastEnding == playings, playings > (hasRepeat ? 2 : 1) else {
            return [try RepeatUnfolder.runs(of: steps, marks: marks, allowance: &allowance)]
        }
        try allowance.spend(playings * marks.count)
        return (1...playings).map { runs(of: steps, marks: marks, on: $0) }
    }

    private static func runs(of steps: Range<Int>, marks: ArraySlice<WrittenMusic.Mark>, on pass: Int) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        var start: Int = steps.lowerBound
        var isPlayed: Bool = true
        for mark in marks {
            if isPlayed { runs.append(start..<mark.step) }
            start = mark.step
            isPlayed = if case .ending(let passes) = mark.sign { passes.contains(pass) } else { true }
        }
        return isPlayed ? runs + [start..<steps.upperBound] : runs
    }
}
