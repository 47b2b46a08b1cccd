/// Follows repeat signs and endings as a player would, also where the `|:` is left out.
struct RepeatUnfolder {
    private let marks: ArraySlice<WrittenMusic.Mark>
    /// The runs of steps played so far.
    private var runs: [Range<Int>] = []
    /// The next mark, and the next step.
    private var place: (mark: Int, step: Int)
    /// Where a `:|` goes back to.
    private var start: (mark: Int, step: Int)
    /// Whether `start` is a written `|:`, which a double bar does not move.
    private var isStartWritten: Bool = false
    private var pass: Int = 1
    private var isInEnding: Bool = false

    /// The runs of `steps` in the order in which they are played, where `marks` are the signs among them.
    static func runs(
        of steps: Range<Int>, marks: ArraySlice<WrittenMusic.Mark>, allowance: inout UnfoldingAllowance
    ) throws(NotationError) -> [Range<Int>] {
        var unfolder = RepeatUnfolder(marks: marks, firstStep: steps.lowerBound)
        while unfolder.place.mark < marks.endIndex {
            try allowance.spend(1)
            unfolder.followMark()
            guard unfolder.runs.count <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        }
        unfolder.play(to: steps.upperBound)
        return unfolder.runs
    }

    private init(marks: ArraySlice<WrittenMusic.Mark>, firstStep: Int) {
        self.marks = marks
        place = (marks.startIndex, firstStep)
        start = place
    }

    /// Plays up to the next mark and obeys it.
    private mutating func followMark() {
        let index: Int = place.mark
        play(to: marks[index].step)
        place.mark += 1
        switch marks[index].sign {
        case .repeatStart:
            startSection(isWritten: true)
        case .doubleBar, .part:
            let endsSection: Bool = isInEnding ? pass > 1 : !isStartWritten && pass == 1
            if endsSection { startSection(isWritten: false) }
        case .ending(let passes) where passes.contains(pass):
            isInEnding = true
        case .ending:
            skipEnding()
        case .repeatEnd(let times):
            let goesBack: Bool = pass < times || (isInEnding && hasEnding(for: pass + 1, around: index))
            if goesBack {
                place = start
                pass += 1
                isInEnding = false
            } else {
                startSection(isWritten: false)
            }
        }
    }

    private mutating func play(to step: Int) {
        if step > place.step { runs.append(place.step..<step) }
        place.step = step
    }

    private mutating func startSection(isWritten: Bool) {
        start = place
        isStartWritten = isWritten
        pass = 1
        isInEnding = false
    }

    /// Moves past an ending that is not for this pass: to the next ending, or to what follows the section.
    private mutating func skipEnding() {
        // An ending that no repeat leads to is played all the same.
        guard pass > 1, place.mark < marks.endIndex else { return }
        let mark: WrittenMusic.Mark = marks[place.mark]
        place.step = mark.step
        switch mark.sign {
        case .repeatEnd, .doubleBar:
            place.mark += 1
            if case .ending = marks[place.mark...].first?.sign { return }
            startSection(isWritten: false)
        case .ending, .repeatStart, .part:
            break
        }
    }

    /// Whether the row of endings that the `:|` at `index` stands in has one for `pass`.
    private func hasEnding(for pass: Int, around index: Int) -> Bool {
        for other in marks[start.mark...].indices.prefix(2 * Passes.highest) {
            switch marks[other].sign {
            case .ending(let passes) where other > index && passes.contains(1): return false
            case .ending(let passes) where passes.contains(pass): return true
            case .repeatStart, .doubleBar, .part: if other > index { return false }
            case .ending, .repeatEnd: break
            }
        }
        return false
    }
}

/// How much more the repeats of one file may unfold to.
///
/// Thirty bytes can ask for 100,000 notes, so the limit on one tune does not bound a book of many.
struct UnfoldingAllowance {
    private let total: Int
    private var spent: Int = 0

    /// Room for twenty of the longest tunes, and three notes a byte besides; real books unfold to under one.
    /// The ceiling holds a real book of 50 MB.
    init(fileSize: Int) {
        total = min(20 * NotationLimit.notes.maximum + 3 * fileSize, 30_000_000)
    }

    mutating func spend(_ count: Int) throws(NotationError) {
        spent += count
        guard spent <= total else { throw .overLimit(.unfolding(total)) }
    }
}

/// The times through a repeat on which an ending is played.
struct Passes {
    /// Higher numbers are not endings but slips of the pen.
    static let highest: Int = 63

    private var bits: UInt64 = 0

    /// Reads `1`, `1,3` or `1-3,5`.
    init(from scanner: inout TextScanner) {
        while let first = scanner.takeNumber() {
            let last: Int = scanner.peek(1).isDigit && scanner.take("-") ? scanner.takeNumber() ?? first : first
            for pass in stride(from: first, through: min(last, Self.highest), by: 1) { bits |= 1 << pass }
            guard scanner.peek(1).isDigit, scanner.take(",") else { break }
        }
    }

    init(_ pass: Int) { bits = 1 << pass }

    var isEmpty: Bool { bits == 0 }

    var last: Int { Self.highest - bits.leadingZeroBitCount }

    func contains(_ pass: Int) -> Bool { bits >> pass & 1 == 1 }
}
