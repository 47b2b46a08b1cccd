import AudioTestSupport
import Glibc
import Testing
import WhistleModel

@testable import WhistleEngine

/// The clues besides a melody: a record that is playing, and words.
struct ClueTests {
    var shelf = Shelf.bands

    init() {
        shelf.records[1].lyrics = [
            .init("Über den Wolken", time: 2), .init("muss die Freiheit wohl grenzenlos sein", time: 11),
        ]
        shelf.records[2].lyrics = [.init("我願變成童話裡你愛的那個天使", time: nil)]
    }

    @Test(arguments: [(0, 0.96), (1, 1), (2, 1.013), (3, 1.04)])
    func aPlayedRecordIsNamedWithItsPlaceAtAnySpeed(number: Int, speed: Double) throws {
        let found = try #require(try shelf.ranking(for: Band(number).recording().played(from: 7, speed: speed)).answer)
        #expect(found.item == .song(number) && found.by.contains(.recording) && abs(found.at - 7) < 1)
    }

    @Test(arguments: [1, 6]) func aRecordThatIsMissingIsNeverSure(count: Int) throws {
        let few = Shelf(records: Array(shelf.records.prefix(count)))
        for number in 7..<11 { #expect(try !few.ranking(for: Band(number).recording().played(from: 7)).isConfident) }
    }

    /// A chance fit may fall where two songs have only their backing.
    @Test(arguments: [2, 7, 8, 9]) func onlyTheRecordThatIsPlayedIsComparedWithItsCopies(number: Int) throws {
        let fits = try Engine(shelf).evidence(for: Band(number).recording().played(from: 7).heardAsQuery())
            .filter { $0.clue == .recording && $0.item != nil }
        #expect(fits.count > 1)
        #expect(fits.filter { $0.passage != nil }.map(\.item) == (number < 6 ? [.song(Song.ID(Int64(number)))] : []))
    }

    @Test func aPlainHumDoesNotPayForASpectrum() { #expect(Band(0).hum().heardAsQuery().played == nil) }

    @Test func oneClearInstrumentThatNeverBreathesMayBeARecord() {
        let notes = (0..<16).map { Note(pitch: 60 + $0 * 5 % 9, start: 0.4 * Double($0), duration: 0.4) }
        let samples = notes.flatMap { note in
            (0..<3_200).map {
                0.3 * Performer.voice(at: Double($0) * 0.3456 * exp2(Double(note.pitch - 69) / 12))
            }
        }
        let query = Clip(samples: samples, sampleRate: 8_000).heardAsQuery()
        #expect(query.melody != nil && query.played != nil)
    }

    @Test func theTimelineNamesTheRecordsOfAMix() throws {
        let parts = [4, 2].map { Band($0).recording() }.map { $0.played(from: 1).samples + $0.played(from: 9).samples }
        let mix = Clip(samples: parts[0] + Array(repeating: 0, count: 48_000) + parts[1], sampleRate: Band.sampleRate)
        let passages = try Engine(shelf).timeline(of: mix.heardAsQuery(.whole), limit: 1).passages
        #expect(passages.compactMap(\.identification.answer?.item) == [.song(4), .song(2)])
    }

    @Test(arguments: [
        ("uber den WOLKEN", 1, "Über den Wolken"),
        ("die Freiheit ganz grenzenlos", 1, "muss die Freiheit wohl grenzenlos sein"),
        ("wolken, muss die", 1, "Über den Wolken muss die Freiheit wohl grenzenlos sein"),
        ("童話裡妳", 2, "我願變成童話裡你愛的那個天使"),
    ])
    func misrememberedWordsAloneRankASongButAreNeverSure(words: String, number: Int, line: String) throws {
        let found = try shelf.ranking(for: nil, words: words)
        #expect(found.matches.map(\.item) == [.song(number)] && !found.isConfident)
        #expect(found.matches.first?.line == line && found.matches.first?.by == [.words])
    }

    @Test func wordsRaiseAWeakHumAndCannotOverruleAClearOne() throws {
        let brief = Band(1).hum(from: 11, seconds: 2)
        func score(_ words: String?) throws -> Double {
            try shelf.ranking(for: brief, words: words).matches.first { $0.item == .song(1) }?.score ?? 0
        }
        #expect(try score("die Freiheit wohl") >= max(0.4, score(nil)))
        #expect(try shelf.ranking(for: Band(3).hum(), words: "die Freiheit wohl").matches.first?.item == .song(3))
        for number in 20..<24 {
            #expect(try !shelf.ranking(for: Band(number).hum(), words: "die Freiheit wohl").isConfident)
        }
    }

    @Test func aRejectedTitleIsLeftOutAndTheRestAreWeighedAnew() throws {
        var query = Band(3).hum().heardAsQuery()
        query.rejected = [Name(worth: .name, song: "3")]
        let found = try Engine(shelf).identify(query, limit: 10)
        #expect(found.matches.count == 5 && !found.matches.contains { $0.item == .song(3) } && !found.isConfident)
    }

    @Test(arguments: [
        ([65, 68, 70, 72, 73, 64], "F4 A♭4 B♭4 C5 D♭5 E4"), ([64, 66, 68, 69, 71, 75], "E4 F♯4 G♯4 A4 B4 D♯5"),
        ([69, 72, 71, 68, 69, 65, 64, 62, 67], "A4 C5 B4 G♯4 A4 F4 E4 D4 G4"),
    ])
    func notesAreSpeltInTheirKey(pitches: [Int], names: String) {
        #expect(PitchCurve.names(of: pitches).joined(separator: " ") == names)
    }
}
