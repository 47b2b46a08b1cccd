import WhistleModel
import WhistleSignal

/// Made-up tunes that show how well a query fits by chance.
///
/// A match is judged by its lead over the rest of the library. A small library has no rest to speak of, so it is
/// filled up with random walks over a major scale. They are rivals only, and never appear in a ranking.
enum Decoys {
    /// A library of fewer written lines than this gets as many decoys.
    private static let count: Int = 500
    private static let notesPerDecoy: Int = 48
    private static let scale: [Int] = [55, 57, 59, 60, 62, 64, 65, 67, 69, 71, 72, 74, 76]
    /// Degrees from one note to the next. Songs mostly repeat a note or step to its neighbour.
    private static let moves: [Int] = [0, 0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1, -1, 2, 2, -2, -2, 3, -3, 4, -4]
    /// Half bars, in eighth notes.
    private static let rhythms: [[Double]] = [
        [2, 2], [2, 2], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 2], [2, 1, 1], [3, 1], [4], [1.5, 0.5, 1, 1],
    ]

    static let all: LineCollection = (0..<count).reduce(into: LineCollection(.decoy)) {
        $0.add(Int64($1), lines: [Line(tune(number: $1))])
    }

    /// The decoys that a library with these tunes needs, if any.
    static func rivals(for tunes: LineCollection) -> LineCollection? { tunes.lineCount < count ? all : nil }

    static func tune(number: Int) -> [Note] {
        var random = SeededRandom(seed: UInt64(number) &* 0x9E37_79B9_7F4A_7C15)
        let eighth: Double = 0.27 + 0.07 * random.nextSigned()
        var degree: Int = random.pick([0, 3, 3, 5, 7, 7])
        var notes: [Note] = []
        while notes.count < notesPerDecoy {
            for length in random.pick(rhythms) {
                notes.append(Note(pitch: scale[degree], start: notes.last?.end ?? 0, duration: length * eighth))
                let move: Int = random.pick(moves)
                degree += scale.indices.contains(degree + move) ? move : -move
            }
        }
        return notes
    }
}
