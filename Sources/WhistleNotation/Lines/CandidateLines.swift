import WhistleMelody

extension Score {
    /// A score of those of `candidates` that could be whistled, in their order; nil when all are empty.
    ///
    /// Drones and stray notes are dropped unless there is nothing else. So is a line that doubles an earlier one,
    /// in any key.
    init?(title: String, candidates: [[Note]]) throws(NotationError) {
        var lines: [[Note]] = candidates.filter(\.isTuneful)
        if lines.count > 1 {
            var seen: Set<[Int]> = []
            lines = lines.filter { seen.insert($0.intervals).inserted }
        } else if lines.isEmpty {
            guard let first = candidates.first(where: { !$0.isEmpty }) else { return nil }
            lines = [first]
        }
        self.init(title: title, lines: lines)
        guard duration <= Double(NotationLimit.duration.maximum) else { throw .overLimit(.duration) }
    }
}

extension [Note] {
    /// The opening of Beethoven's Fifth, four notes on two pitches, is the least that anyone would know.
    fileprivate var isTuneful: Bool { count >= 4 && contains { $0.pitch != self[0].pitch } }

    /// Semitones from each note to the next.
    var intervals: [Int] { zip(self, dropFirst()).map { $1.pitch - $0.pitch } }
}
