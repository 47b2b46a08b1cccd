import WhistleModel
import WhistleSignal

@testable import WhistleEngine

/// Made-up songs, in another style than the decoys: minor and pentatonic too, with leaps and breaths.
enum Tunes {
    static func make(_ number: Int, noteCount: Int = 64) -> [Note] {
        var random = SeededRandom(seed: UInt64(number) &* 7_919 &+ 13)
        _ = random.next(below: 2)
        let scale = random.pick([
            [0, 2, 4, 5, 7, 9, 11, 12, 14], [0, 2, 3, 5, 7, 8, 10, 12, 14], [0, 2, 4, 7, 9, 12, 14],
        ])
        let beat = 0.42 + 0.1 * random.nextSigned()
        var degree = random.next(below: scale.count)
        var time = 0.0
        return (0..<noteCount).map { index in
            let endsPhrase = index % 8 == 7
            let length = beat * (endsPhrase ? 2 : random.pick([0.5, 0.5, 1, 1, 1, 1.5]))
            defer {
                time += length
                degree = (degree + random.pick([-3, -2, -1, -1, -1, 0, 1, 1, 1, 2, 3])).clamped(to: 0...scale.count - 1)
            }
            return Note(pitch: 60 + scale[degree], start: time, duration: endsPhrase ? 0.7 * length : length)
        }
    }

    static func library(_ numbers: some Sequence<Int>) -> Shelf {
        var library = Shelf()
        for number in numbers {
            library.add(.tune(number), lines: [make(number)])
        }
        return library
    }

    static let book = library(0..<40)
    static let collection = library(0..<1_000)
}

extension [Note] {
    /// The notes that start within `seconds`, moved to time 0.
    func part(_ seconds: Range<Double>) -> [Note] {
        let kept = filter { seconds.contains($0.start) }
        return kept.map { Note(pitch: $0.pitch, start: $0.start - kept[0].start, duration: $0.duration) }
    }

    func played(speed: Double = 1, transposedBy semitones: Int = 0, after delay: Double = 0) -> [Note] {
        map { Note(pitch: $0.pitch + semitones, start: delay + $0.start / speed, duration: $0.duration / speed) }
    }
}
