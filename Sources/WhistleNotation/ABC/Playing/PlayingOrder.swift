/// The way through one voice: which of its steps are played in each part, with repeats unfolded.
struct PlayingOrder {
    /// Runs of steps, and their size when played.
    struct Passage {
        var runs: [Range<Int>] = []
        var noteCount: Int = 0
        var stepCount: Int = 0
    }

    /// Stands for the music above the first part, and for all of it where parts are not followed.
    static let opening: UInt8 = 0

    private(set) var passages: [UInt8: Passage] = [:]

    /// Of two parts with one letter, the later holds.
    init(through music: WrittenMusic, followsParts: Bool, allowance: inout UnfoldingAllowance) throws(ABCFault) {
        var letter: UInt8 = Self.opening
        var start: (mark: Int, step: Int) = (0, 0)
        for (index, mark) in music.marks.enumerated() where followsParts {
            guard case .part(let next) = mark.sign else { continue }
            try add(letter, of: music, steps: start.step..<mark.step, marks: start.mark..<index, &allowance)
            letter = next
            start = (mark: index + 1, step: mark.step)
        }
        try add(
            letter, of: music, steps: start.step..<music.steps.count, marks: start.mark..<music.marks.count, &allowance)
    }

    private mutating func add(
        _ letter: UInt8, of music: WrittenMusic, steps: Range<Int>, marks: Range<Int>,
        _ allowance: inout UnfoldingAllowance
    ) throws(ABCFault) {
        guard !steps.isEmpty else { return }
        let runs: [Range<Int>] = try RepeatUnfolder.runs(of: steps, marks: music.marks[marks], allowance: &allowance)
        passages[letter] = Passage(
            runs: runs,
            noteCount: runs.reduce(0) { $0 + music.noteCount(in: $1) },
            stepCount: runs.reduce(0) { $0 + $1.count })
    }
}
