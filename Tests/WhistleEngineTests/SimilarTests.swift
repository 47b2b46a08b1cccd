import Testing
import WhistleModel

@testable import WhistleEngine

struct SimilarTests {
    private func take(of number: Int, by seed: Int, seconds: Double = 8) throws -> Melody {
        try Performer(sound: seed % 2 == 0 ? .hum : .whistle, seed: seed).melody(
            of: Tunes.make(number).part(0..<seconds))
    }

    private func similar(to query: Melody, among memos: [Melody], from origin: Whistle.ID? = nil) throws
        -> [SimilarWhistles.Entry]
    {
        try Engine(Shelf(memos: memos)).whistles(similarTo: Query(melody: query, for: .similar, from: origin))
    }

    private func groups(of memos: [Melody]) -> [[Int64]] {
        let melodies = Dictionary(uniqueKeysWithValues: zip(0..., memos).map { (Whistle.ID($0), $1.encoded) })
        return Engine(Shelf(memos: memos)).groups(of: melodies).map { $0.map(\.rawValue) }
    }

    @Test func aTuneDeepInALongMemoIsFoundFromBothSides() throws {
        let before = (100..<106).flatMap { Tunes.make($0).part(0..<20).played(after: 22 * Double($0 - 100)) }
        let long = try Performer(sound: .hum).melody(of: before + Tunes.make(0).part(0..<10).played(after: 135))
        let short = try take(of: 0, by: 3)
        let found = try #require(try similar(to: short, among: [take(of: 1, by: 1), long]).first)
        #expect(found.whistleID.rawValue == 1 && abs(found.at - 135) < 4)
        #expect(try similar(to: long, among: [take(of: 1, by: 1), short]).map(\.whistleID.rawValue) == [1])
    }

    @Test(arguments: 0..<4)
    func aMemoThatTurnsToAnotherTuneBeforeTheHumEndsIsFound(number: Int) throws {
        let sketches = [100, 101, 102, 103, 104, 105, number, 106, 107].enumerated().flatMap { place, tune in
            Tunes.make(tune).part(0..<7).played(speed: place == 6 ? 1 : 1.4, after: 8.5 * Double(place))
        }
        let memos = try [take(of: 50, by: 1), Performer(sound: .hum).melody(of: sketches)]
        let found = try #require(try similar(to: take(of: number, by: 3, seconds: 10), among: memos).first)
        #expect(found.whistleID.rawValue == 1 && found.score >= Engine.similarScore)
        #expect(abs(found.at - 51) < 2)
    }

    @Test func aDoubtfulWhistleIsListedOnlyAsTheBestGuessFromDeepInAMemo() {
        func listed(_ entries: (score: Double, at: Double)...) -> [Int64] {
            let all = zip(0..., entries).map { SimilarWhistles.Entry(whistleID: .init($0), score: $1.score, at: $1.at) }
            return Engine.listed(among: all).map(\.whistleID.rawValue)
        }
        #expect(listed((0.6, 0), (0.3, 300), (0.9, 0)) == [2, 0])
        #expect(listed((0.2, 300), (0.3, 300)) == [1])
        #expect(listed((0.2, 300), (0.3, 5)) == [] && listed((0.01, 300)) == [] && listed() == [])
    }

    @Test(arguments: [(1, 8.0), (20, 8), (6, 30)])
    func onlyRecordingsOfTheSameTuneAreSimilar(count: Int, seconds: Double) throws {
        let memos = try (0..<count).map { try take(of: $0, by: 2 * $0, seconds: seconds) }
        let query = try take(of: 0, by: 99, seconds: seconds)
        #expect(try similar(to: query, among: memos).map(\.whistleID.rawValue) == [0])
        #expect(try similar(to: query, among: memos, from: Whistle.ID(0)).isEmpty)
        for number in 5_000..<5_004 {
            #expect(try similar(to: take(of: number, by: 1, seconds: seconds), among: memos).isEmpty)
        }
    }

    @Test func takesOfOneTuneMakeOneGroupAndLoneTunesNone() throws {
        let tunes = [1, 2, 1, 3, 2, 1, 4, 1, 5, 1]
        #expect(groups(of: try tunes.enumerated().map { try take(of: $1, by: $0) }) == [[0, 2, 5, 7, 9], [1, 4]])
        #expect(groups(of: []).isEmpty)
    }

    @Test func aPileOfOneTuneIsOneGroupHoweverLarge() throws {
        #expect(groups(of: try (0..<30).map { try take(of: 1, by: $0) }) == [Array(0..<30)])
    }
}
