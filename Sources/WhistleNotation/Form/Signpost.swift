/// A sign or a direction that sends a player back, or ends the way back: D.C., D.S., Fine and Coda.
enum Signpost {
    case daCapo
    case dalSegno
    case segno
    case fine
    case toCoda
    /// The sign, which stands both where the player leaves for the coda and where the coda starts.
    case coda

    /// Reads the name of an ABC decoration, or words over the staff such as "D.S. al Coda".
    init?(words: ArraySlice<UInt8>) {
        guard words.count <= 80, words.count(where: \.isLetter) >= 2 else { return nil }
        let letters: String = words.filter(\.isLetter).string.lowercased()
        func isJump(_ names: String...) -> Bool {
            names.contains { letters == $0 || letters.hasPrefix($0 + "al") || letters.hasPrefix($0 + "con") }
        }
        switch letters {
        case "segno": self = .segno
        case "fine", "end": self = .fine
        case "coda": self = .coda
        case "tocoda", "alcoda", "dacoda": self = .toCoda
        // "D/C" is a chord.
        case _ where isJump("dc", "dacapo") && !words.contains(UInt8(ascii: "/")): self = .daCapo
        case _ where isJump("ds", "dalsegno"): self = .dalSegno
        default: return nil
        }
    }

    /// Whether it is obeyed at the end of the bar that it stands over, rather than at the next note.
    var waitsForBarLine: Bool { self != .segno && self != .coda }
}

extension WrittenMusic {
    /// Each jump can double a tune, and real ones have two at most.
    private static let jumpLimit: Int = 8

    /// Adds to `runs`, which have their repeats unfolded, the strain that each D.C. and D.S. asks for.
    ///
    /// The strain has no repeats and takes the last endings. It stops at Fine or where it leaves for the coda, and
    /// what is written after the jump comes next: a coda, or a further part that would otherwise be lost.
    func followingJumps(in runs: [Range<Int>]) -> [Range<Int>] {
        let jumps: [PlacedSignpost] = signposts.filter { $0.sign == .daCapo || $0.sign == .dalSegno }
        guard !jumps.isEmpty else { return runs }
        let straight: [Range<Int>] = Self.withoutRepeats(runs)
        var runs: [Range<Int>] = runs
        for jump in jumps.prefix(Self.jumpLimit) {
            let segno: Int? = signposts.last { $0.sign == .segno && $0.step < jump.step }?.step
            guard let start = jump.sign == .daCapo ? 0 : segno,
                let index = runs.lastIndex(where: { $0.contains(jump.step - 1) })
            else { continue }
            let stop: PlacedSignpost? = signposts.first {
                [.fine, .toCoda, .coda].contains($0.sign) && $0.step > start
            }
            let strain: Range<Int> = start..<min(stop?.step ?? jump.step, jump.step)
            let run: Range<Int> = runs[index]
            runs[index...index] =
                [run.lowerBound..<jump.step] + straight.map { $0.clamped(to: strain) } + [jump.step..<run.upperBound]
        }
        return runs.filter { !$0.isEmpty }
    }

    /// Each time that the runs go back, what was played from there on is forgotten.
    private static func withoutRepeats(_ runs: [Range<Int>]) -> [Range<Int>] {
        var straight: [Range<Int>] = []
        for run in runs {
            while let last = straight.last, last.upperBound > run.lowerBound {
                straight.removeLast()
                if last.lowerBound < run.lowerBound { straight.append(last.lowerBound..<run.lowerBound) }
            }
            straight.append(run)
        }
        return straight
    }
}
