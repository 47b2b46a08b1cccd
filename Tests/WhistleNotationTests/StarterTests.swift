import Foundation
import Testing

@testable import WhistleNotation

struct StarterTests {
    static let source =
        (try? String(contentsOf: checkout.appending(path: "Sources/CSchema/starter.abc"), encoding: .utf8)) ?? ""
    static let texts = source.split(separator: "\n\n").map(String.init)

    @Test func everyTuneLoadsUnderItsOwnTitle() throws {
        let book = try book(Self.source)
        #expect(book.problems.isEmpty && book.scores.count == 47)
        #expect(book.scores.count == Self.texts.count)
        #expect(Set(book.scores.map(\.title)).count == book.scores.count)
        for score in book.scores {
            #expect(score.isWellFormed && !TuneTitle.isGeneric(score.title), "\(score.title)")
            #expect(score.melody.count >= 20 && (6...90).contains(score.duration), "\(score.title)")
        }
    }

    @Test(arguments: [
        ("Ode to Joy", [66, 66, 67, 69, 69, 67, 66, 64, 62, 62, 64, 66, 66, 64, 64]),
        ("Für Elise", [76, 75, 76, 75, 76, 71, 74, 72, 69]),
        ("Happy Birthday to You", [62, 62, 64, 62, 67, 66, 62, 62, 64, 62, 69, 67]),
    ])
    func aTuneStartsAsEveryoneKnowsIt(title: String, opening: [Int]) throws {
        let book = try book(Self.source)
        #expect(book.scores.first { $0.title == title }?.melody.pitches.starts(with: opening) == true)
    }

    /// A short bar is an upbeat, or the bar that an upbeat completes.
    @Test func everyBarAddsUp() throws {
        for text in Self.texts {
            let lines = text.split(separator: "\n").map { Array($0.utf8)[...] }
            let meter = try #require(Meter(lines[2].dropFirst(2)))
            var voice = Voice(id: [], settings: VoiceSettings())
            voice.settings.unit = try NoteLength.unit(from: lines[3].dropFirst(2))
            var lexer = MusicLexer(Array(lines[6...].joined())[...])
            var bars: [Double] = []
            var counted = 0
            while let symbol = try lexer.next() {
                try voice.write(symbol)
                guard case .bar = symbol, counted < voice.music.steps.count else { continue }
                bars.append(voice.music.steps[counted...].reduce(0) { $0 + $1.length } / meter.barLength)
                counted = voice.music.steps.count
            }
            var short = bars.filter { abs($0 - 1) > 1e-9 }[...]
            while let upbeat = short.popFirst() {
                #expect(abs(upbeat + (short.popFirst() ?? 0) - 1) < 1e-9, "\(text)")
            }
        }
    }
}
