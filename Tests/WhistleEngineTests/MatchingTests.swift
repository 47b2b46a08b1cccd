import Testing
import WhistleModel

@testable import WhistleEngine

struct MatchingTests {
    @Test(arguments: Performer.Sound.allCases)
    func nineInTenFlawedPerformancesAreNamedAmongAThousandTunes(sound: Performer.Sound) throws {
        let named = try (0..<30).count { number in
            let start = Double(number % 3) * 5
            let notes = Tunes.make(number).part(start..<start + 7).played(speed: 0.8 + 0.1 * Double(number % 5))
            let performer = Performer(sound: sound, seed: number, mistuning: 0.5, drift: 1, wrongNotes: 0.1)
            return Tunes.collection.rank(try performer.melody(of: notes)).matches.first?.item == .tune(number)
        }
        #expect(named >= 27)
    }

    @Test func mostFourSecondWhistlesAreNamed() throws {
        let named = try (0..<20).count { number in
            let melody = try Performer(sound: .whistle, seed: number).melody(of: Tunes.make(number).part(0..<3.8))
            return Tunes.collection.rank(melody).matches.first?.item == .tune(number)
        }
        #expect(named >= 18)
    }

    @Test(arguments: [0.4, 0.5, 0.7, 1.4, 2, 2.5], [4, 5, 6])
    func theTempoDoesNotMatter(speed: Double, number: Int) throws {
        let melody = try Performer(sound: .whistle).melody(of: Tunes.make(number).part(0..<10).played(speed: speed))
        #expect(Tunes.collection.rank(melody).matches.first?.item == .tune(number))
    }

    @Test(arguments: [0.1, 0.3, 3, 10])
    func theWrittenTempoDoesNotMatter(speed: Double) throws {
        var library = Tunes.collection
        library.add(.tune(-1), lines: [Tunes.make(5_000).played(speed: speed)])
        let melody = try Performer(sound: .hum).melody(of: Tunes.make(5_000).part(0..<8))
        #expect(library.rank(melody).matches.first?.item == .tune(-1))
    }

    @Test func aMatchSaysWhereItBeginsEvenAfterLongRests() throws {
        let second = Tunes.make(5_001).played(after: 100)
        var library = Tunes.book
        library.add(.tune(-1), lines: [Tunes.make(5_000).played(after: 20) + second])
        let melody = try Performer(sound: .whistle).melody(of: second.part(second[16].start..<second[36].start))
        let match = try #require(library.rank(melody).matches.first)
        #expect(match.item == .tune(-1))
        #expect(abs(match.at - second[16].start) < 0.3)
    }

    @Test func aLineWithNotesThatWereNotSungFitsWorseThanOneWithout() throws {
        let tune = Tunes.make(5_000)
        let stuttering = tune.flatMap { note in
            [0, 0.5].map {
                Note(pitch: note.pitch, start: note.start + $0 * note.duration, duration: note.duration / 2)
            }
        }
        let penalties = try [tune, stuttering].map { try rendition(of: $0, by: tune).penalty }
        #expect(penalties[0] + 0.03 < penalties[1], "\(penalties)")
    }

    @Test func aLineWithTheSamePitchesInAnotherRhythmIsToldApart() throws {
        let tune = Tunes.make(5_000)
        let limping = tune.enumerated().map { index, note in
            Note(pitch: note.pitch, start: note.start + (index % 2 == 0 ? 0 : 0.6 * note.duration), duration: 0.05)
        }
        let errors = try [tune, limping].map { try #require(rendition(of: $0, by: tune).measures["rhythm"]) }
        #expect(errors[0] + 0.05 < errors[1], "\(errors)")
    }

    /// How a hum of the opening of `sung` renders `written`.
    private func rendition(of written: [Note], by sung: [Note]) throws -> Rendition {
        let melody = try Performer(sound: .hum).melody(of: sung.part(0..<8))
        let segment = try #require(Segment.segments(of: melody, tempo: 1).first)
        let source = Source(kind: .tune, owner: 0, number: 0, line: Line(written))
        let window = LineWindow(of: source, ticks: 0..<500, ticksPerColumn: 2, costs: tuned.fineCosts)
        var aligner = Aligner(rows: segment.fineRows, costs: tuned.fineCosts)
        let found = aligner.align(with: window, key: 0, forgivesOctaves: false) { $0 - 14..<$0 + 15 }
        return Rendition(try #require(found), of: segment)
    }

    @Test func anyLineOfAnArrangementMatches() throws {
        var library = Tunes.book
        library.add(.tune(-1), lines: [Tunes.make(5_000), Tunes.make(5_001), Tunes.make(5_002)])
        let ranking = library.rank(try Performer(sound: .hum).melody(of: Tunes.make(5_002).part(0..<8)))
        #expect(ranking.matches.map(\.item).filter { $0 == .tune(-1) }.count == 1)
        #expect(ranking.matches.first?.item == .tune(-1))
    }

    @Test func aPlaceDeepInAVeryLongTuneIsFound() throws {
        let tune = Tunes.make(5_000, noteCount: 20_000)
        var library = Shelf()
        library.add(.tune(1), lines: [tune])
        let melody = try Performer(sound: .whistle).melody(of: tune.part(tune[16_000].start..<tune[16_024].start))
        let match = try #require(library.rank(melody).matches.first)
        #expect(abs(match.at - tune[16_000].start) < 0.5)
    }

    @Test func aLibraryLargeEnoughForAllCoresGivesTheSameAnswerEveryTime() throws {
        var library = Tunes.collection
        let copies = (2_000..<2_400).map { TuneIndex.encode(Score(title: "", lines: [Tunes.make($0)])) }
        for number in 0..<20_000 {
            library.add(.tune(10_000 + number), bytes: copies[number % copies.count])
        }
        let melody = try Performer(sound: .whistle).melody(of: Tunes.make(900).part(4..<12))
        let ranking = library.rank(melody)
        #expect(ranking.matches.first?.item == .tune(900) && ranking.isConfident)
        #expect(ranking.matches.map(\.item) == library.rank(melody).matches.map(\.item))
    }

    @Test func aShortTuneWhistledOverAndOverInChangingKeysIsNamed() throws {
        let tune = Tunes.make(5_000, noteCount: 24)
        var library = Tunes.collection
        library.add(.tune(-1), lines: [tune])
        let notes = (0..<3).flatMap { tune.played(transposedBy: $0, after: Double($0) * (tune[23].end + 0.5)) }
        let ranking = library.rank(try Performer(sound: .whistle).melody(of: notes))
        #expect(ranking.matches.first?.item == .tune(-1))
        #expect(ranking.isConfident)
    }

    @Test(
        arguments: [(0.0..<25, 9.0..<16), (9..<16, 0..<25), (0..<11, 5..<16), (5..<16, 0..<11), (0..<10, 6..<16)],
        [5_000, 5_001])
    func aRecordingNeedOnlyOverlapTheQuery(parts: (stored: Range<Double>, asked: Range<Double>), number: Int) throws {
        let tune = Tunes.make(number)
        var library = Tunes.collection
        library.add(.whistle(1), bytes: try Performer(sound: .hum).melody(of: tune.part(parts.stored)).encoded)
        let melody = try Performer(sound: .whistle, seed: 2).melody(of: tune.part(parts.asked).played(speed: 1.15))
        let match = try #require(library.rank(melody).matches.first)
        #expect(match.item == .whistle(1))
        #expect(abs(match.at - 0.5 - max(0, parts.asked.lowerBound - parts.stored.lowerBound)) < 1)
    }

    @Test func aWhistleNeverMatchesItself() throws {
        let melody = try Performer(sound: .whistle).melody(of: Tunes.make(5_000).part(0..<8))
        var library = Shelf()
        library.add(.whistle(1), bytes: melody.encoded)
        #expect(library.rank(melody).matches.map(\.item) == [.whistle(1)])
        #expect(library.rank(melody, from: Whistle.ID(1)).matches.isEmpty)
    }

    @Test func aSongAppearsOnceAndScoresFall() throws {
        let melody = try Performer(sound: .whistle).melody(of: Tunes.make(7).part(0..<8))
        var library = Tunes.book
        library.add(.whistle(1), bytes: try Performer(sound: .hum).melody(of: Tunes.make(7).part(0..<8)).encoded)
        let ranking = library.rank(melody, limit: 5) {
            Name(worth: .name, song: "\($0 == .whistle(1) ? .tune(7) : $0)")
        }
        let scores = ranking.matches.map(\.score)
        #expect(ranking.matches.count { [.whistle(1), .tune(7)].contains($0.item) } == 1)
        #expect(scores.count == 5)
        #expect(scores == scores.sorted(by: >))
        #expect(scores.allSatisfy { (0...1).contains($0) })
    }
}
