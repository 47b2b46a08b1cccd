import Testing

@testable import WhistleEngine

struct PileTests {
    private func take(of number: Int, by seed: Int, seconds: Double = 8) throws -> Melody {
        try Performer(sound: seed % 2 == 0 ? .hum : .whistle, seed: seed).melody(
            of: Tunes.make(number).part(0..<seconds))
    }

    private func pile(_ melodies: [Melody]) -> MelodyPile {
        var pile = MelodyPile()
        for (id, melody) in melodies.enumerated() {
            melody.encoded.withUnsafeBytes { pile.add(Int64(id), encoded: $0) }
        }
        return pile
    }

    @Test(arguments: [(1, 8.0), (20, 8), (6, 30)])
    func onlyRecordingsOfTheSameTuneAreSimilar(count: Int, seconds: Double) throws {
        let pile = pile(try (0..<count).map { try take(of: $0, by: 2 * $0, seconds: seconds) })
        #expect(pile.similar(to: try take(of: 0, by: 99, seconds: seconds), excluding: nil).map(\.id) == [0])
        #expect(pile.similar(to: try take(of: 0, by: 99, seconds: seconds), excluding: 0).isEmpty)
        for number in 5_000..<5_004 {
            #expect(pile.similar(to: try take(of: number, by: 1, seconds: seconds), excluding: nil).isEmpty)
        }
    }

    @Test func takesOfOneTuneMakeOneGroupAndLoneTunesNone() throws {
        let tunes = [1, 2, 1, 3, 2, 1, 4, 1, 5, 1]
        #expect(pile(try tunes.enumerated().map { try take(of: $1, by: $0) }).groups() == [[0, 2, 5, 7, 9], [1, 4]])
        #expect(MelodyPile().groups().isEmpty)
    }

    @Test func aPileOfOneTuneIsOneGroupHoweverLarge() throws {
        #expect(pile(try (0..<30).map { try take(of: 1, by: $0) }).groups() == [Array(0..<30)])
    }
}
