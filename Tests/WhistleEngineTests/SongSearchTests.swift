import AudioTestSupport
import Testing
import WhistleEngine

struct SongSearchTests {
    @Test(arguments: [(0, -7.3, 0.75), (1, 3.5, 1.0), (2, -12.0, 1.35), (3, 24.4, 1.1)])
    func aHumInAnyKeyAndTempoFindsItsSongAndThePlace(number: Int, shift: Double, pace: Double) throws {
        let ranking = try Shelf.standard.ranking(for: Band(number).hum(from: 11, shift: shift, pace: pace))
        let best = try #require(ranking.rows.first)
        #expect(best.id == Int64(number) && ranking.isConfident && abs(best.at - 11) < 1.2)
        #expect(best.strength > 0.5 && ranking.rows[1].strength < 0.4)
    }

    @Test(arguments: Band.Mix.allCases) func theSingerIsFoundWhereverTheMixPutsThem(mix: Band.Mix) throws {
        var shelf = Shelf.standard
        shelf.add(SongMap(hearing: Band(9).recording(mix)), as: "new")
        let ranking = try shelf.ranking(for: Band(9).hum())
        #expect(ranking.rows.first?.id == 6 && ranking.isConfident)
    }

    @Test(arguments: [1, 6]) func aSongThatIsMissingIsNeverConfidentHoweverFewThereAre(count: Int) throws {
        let shelf = Shelf(songs: Array(Shelf.standard.songs.prefix(count)))
        for number in 20..<26 { #expect(try !shelf.ranking(for: Band(number).hum()).isConfident) }
        #expect(try shelf.ranking(for: Band(0).hum()).isConfident)
    }

    @Test func aFewNotesAreNeverConfident() throws {
        #expect(try !Shelf.standard.ranking(for: Band(0).hum(seconds: 2)).isConfident)
    }

    @Test func copiesTakeOneRowWhateverTheyAreCalledAndAreNoRivals() throws {
        var shelf = Shelf.standard
        shelf.add(SongMap(hearing: Band(2).recording(.mono)), as: "Track 7")
        let ranking = try shelf.ranking(for: Band(2).hum())
        #expect(ranking.isConfident && ranking.rows.count { [2, 6].contains($0.id) } == 1)
    }

    @Test func anotherSongOfTheSameTitleKeepsItsRow() throws {
        var shelf = Shelf.standard
        shelf.add(SongMap(hearing: Band(9).recording()), as: "2", by: "someone else")
        let ids = try shelf.ranking(for: Band(2).hum()).rows.map(\.id)
        #expect(ids.first == 2 && ids.contains(6))
    }

    @Test func aLongHumIsNamedEvenIfItStartsWithAnotherTune() throws {
        var hum = Band(30).hum(seconds: 10)
        hum.samples += Band(4).hum(seconds: 19).samples
        let ranking = try Shelf.standard.ranking(for: hum)
        #expect(ranking.rows.first?.id == 4 && ranking.isConfident)
    }

    @Test func damagedBytesAndTinySongsDoNoHarm() throws {
        var shelf = Shelf.standard
        let noise = (0..<6_000).map { UInt8(truncatingIfNeeded: ($0 &* $0 &* 2_654_435_761) >> 13) }
        for count in [0, 8, 400, 6_000] {
            let map = try #require(SongMap(encoded: Array(noise.prefix(count))))
            shelf.add(map, as: "noise \(count)")
            shelf.songs.append((map, shelf.songs[0].index, "other index \(count)", "other index \(count)"))
            shelf.songs.append((shelf.songs[0].map, Array(noise.prefix(count)), "bad index", "bad index"))
        }
        #expect(try shelf.ranking(for: Band(3).hum()).rows.first?.id == 3)
        #expect(SongMap(encoded: [1, 2, 3]) == nil)
    }
}
