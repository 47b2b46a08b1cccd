import Testing
import WhistleModel

@testable import WhistleEngine

struct ConfidenceTests {
    private func whistle(_ number: Int, seed: Int = 1) throws -> Melody {
        try Performer(sound: .whistle, seed: seed).melody(of: Tunes.make(number).part(0..<8))
    }

    @Test(arguments: [1, 2, 40, 1_000])
    func aCleanWhistleIsConfidentInALibraryOfAnySize(size: Int) throws {
        let library = Tunes.library(0..<size)
        for number in 0..<min(size, 5) {
            let ranking = library.rank(try whistle(number))
            #expect(ranking.matches.first?.item == .tune(number))
            #expect(ranking.isConfident)
        }
    }

    @Test(arguments: [1, 40, 1_000])
    func aMissingTuneIsSeldomConfidentInALibraryOfAnySize(size: Int) throws {
        let library = Tunes.library(0..<size)
        let rankings = try (5_000..<5_015).map { library.rank(try whistle($0, seed: $0)) }
        #expect(rankings.count(where: \.isConfident) <= 1)
        #expect(rankings.allSatisfy { !$0.matches.isEmpty })
    }

    @Test func halfAMinuteIsJudgedAsHonestlyAsAFewSeconds() throws {
        var recordings = Shelf()
        for number in 0..<6 {
            let melody = try Performer(sound: .hum, seed: number).melody(of: Tunes.make(number))
            recordings.add(.whistle(number), bytes: melody.encoded)
        }
        for number in [0, 1] + Array(5_000..<5_006) {
            let query = try Performer(sound: .whistle, seed: number + 50).melody(of: Tunes.make(number))
            let isKnown = number < 6
            #expect(Tunes.book.rank(query).isConfident == isKnown, "tune \(number)")
            #expect(recordings.rank(query).isConfident == isKnown, "tune \(number)")
        }
    }

    @Test func theSameMelodyUnderOtherTitlesIsNoRunnerUp() throws {
        var library = Tunes.collection
        for copy in 1...20 {
            let notes = Tunes.make(3).played(speed: 0.8 + 0.02 * Double(copy), transposedBy: copy - 10)
            library.add(.tune(-copy), lines: [notes])
        }
        library.add(.whistle(1), bytes: try Performer(sound: .hum).melody(of: Tunes.make(3).part(0..<9)).encoded)
        #expect(library.rank(try whistle(3)).isConfident)
    }

    @Test func aQueryHalfwayBetweenTwoMelodiesIsNotConfident() throws {
        let tune = Tunes.make(5_000)
        var library = Tunes.book
        for direction in [-1, 1] {
            let variant = tune.enumerated().map { index, note in
                Note(pitch: note.pitch + (index % 4 == 2 ? direction : 0), start: note.start, duration: note.duration)
            }
            library.add(.tune(100 + direction), lines: [variant])
        }
        let ranking = library.rank(try whistle(5_000))
        #expect(Set(ranking.matches.prefix(2).map(\.item)) == [.tune(99), .tune(101)])
        #expect(!ranking.isConfident)
    }

    @Test func aRecordingOfTwoTunesNamesBothAndIsSureOfNeither() throws {
        let notes = Tunes.make(3).part(0..<19) + Tunes.make(4).part(0..<10).played(after: 21)
        let ranking = Tunes.book.rank(try Performer(sound: .whistle).melody(of: notes))
        #expect(Set(ranking.matches.prefix(2).map(\.item)) == [.tune(3), .tune(4)])
        #expect(!ranking.isConfident)
    }

    @Test(arguments: [0, 1, 1_000])
    func confidenceDoesNotDependOnTheLimit(limit: Int) throws {
        #expect(Tunes.book.rank(try whistle(3), limit: limit).isConfident)
        #expect(!Tunes.book.rank(try whistle(5_000), limit: limit).isConfident)
        #expect((min(limit, 2)...min(limit, 40)).contains(Tunes.book.rank(try whistle(3), limit: limit).matches.count))
    }

    @Test func anEmptyLibraryMatchesNothing() throws {
        let ranking = Shelf().rank(try whistle(1))
        #expect(Shelf().lines.isEmpty)
        #expect(ranking.matches.isEmpty && !ranking.isConfident)
    }
}
