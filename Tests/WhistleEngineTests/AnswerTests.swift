import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

struct AnswerTests {
    let tune = Tunes.make(5_000)
    let melody: Melody

    init() throws {
        melody = try Performer(sound: .hum).melody(of: tune.part(0..<8))
    }

    @Test(arguments: [-1, -2, -3] as [Int])
    func copiesOfAMelodyAreOneAnswerUnderTheMostMeaningfulTitle(named: Int) throws {
        var library = Tunes.collection
        for copy in 1...3 {
            library.add(.tune(-copy), lines: [tune.played(speed: 0.8 + 0.1 * Double(copy), transposedBy: copy)])
        }
        let ranking = library.rank(melody) { Name(worth: $0 == .tune(named) ? .name : .nothing, song: nil) }
        let first = try #require(ranking.matches.first)
        #expect(first.item == .tune(named) && ranking.isConfident)
        #expect(
            Set(first.others.compactMap(\.item) + [first.item].compactMap(\.self)) == [.tune(-1), .tune(-2), .tune(-3)])
    }

    @Test(arguments: [-1, -2, -3] as [Int])
    func aMelodyOfSeveralNamesIsShownUnderTheOneThatMostCopiesHave(rare: Int) throws {
        var library = Tunes.collection
        for copy in 1...3 { library.add(.tune(-copy), lines: [tune]) }
        let common = ([-1, -2, -3] as [Int]).filter { $0 != rare }.map { Item.tune($0) }
        let names = [common[0]: "twinkle", common[1]: "traditionaltwinkle", .tune(rare): "daskind"]
        let ranking = library.rank(melody) { Name(worth: .name, song: names[$0]) }
        #expect(try common.contains(#require(ranking.matches.first?.item)))
    }

    @Test func twoSongsThatShareOnlyThePhraseAreTwoAnswersAndNeitherIsSure() {
        let opening = tune.part(0..<9)
        var library = Tunes.collection
        library.add(.tune(-1), lines: [tune])
        library.add(.tune(-2), lines: [opening + Tunes.make(5_001).played(after: 10)])
        let ranking = library.rank(melody)
        #expect(Set(ranking.matches.prefix(2).map(\.item)) == [.tune(-1), .tune(-2)])
        #expect(!ranking.isConfident)
    }

    @Test func theEditsThatMakeOneLineOccurInAnotherAreThoseOfThePlainTable() {
        var random = SeededRandom(seed: 7)
        for length in 0...64 {
            let sought = (0..<length).map { _ in UInt8(random.next(below: 4)) }
            let notes = (0..<90).map { _ in UInt8(random.next(below: 4)) }
            let lastRow = sought.enumerated().reduce(Array(repeating: 0, count: notes.count + 1)) { above, next in
                notes.indices.reduce(into: [next.offset + 1]) { row, place in
                    let change = above[place] + (notes[place] == next.element ? 0 : 1)
                    row.append(min(change, above[place + 1] + 1, row[place] + 1))
                }
            }
            #expect(EditDistance.least(toFind: sought[...], in: notes) == lastRow.min())
        }
    }

    @Test func aNamelessTuneDoesNotBorrowTheNameOfAChanceFit() {
        var library = Tunes.collection
        library.add(.tune(-1), lines: [tune])
        let ranking = library.rank(melody) { Name(worth: $0 == .tune(-1) ? .nothing : .name, song: nil) }
        #expect(ranking.matches.first?.item == .tune(-1))
    }

    @Test func storedTunesAreFoundThroughTheirPackUnlessTheyHaveGone() throws {
        let indexes = (0..<50).map { TuneIndex.encode(Score(title: "", lines: [Tunes.make(4_980 + $0)])) }
        var pack = OutlinePack()
        for (id, index) in indexes.enumerated() {
            index.withUnsafeBytes { pack.add(Int64(id), index: $0) }
        }
        let bytes = pack.encoded
        let stored = try #require(bytes.withUnsafeBytes(OutlinePack.init(encoded:)))
        #expect(bytes.indices.allSatisfy { bytes[..<$0].withUnsafeBytes(OutlinePack.init(encoded:)) == nil })
        for gone in [-1, 20] as [Int64] {
            let lines = LineLibrary(packs: [PackSource(stored)]) { ids, body in
                for id in ids where id != gone { indexes[Int(id)].withUnsafeBytes { body(id, $0) } }
            }
            #expect((Shelf(lines: lines).rank(melody).matches.first?.item == .tune(20)) == (gone != 20))
        }
    }
}
