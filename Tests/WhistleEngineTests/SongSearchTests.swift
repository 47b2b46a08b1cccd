import AudioTestSupport
import Testing
import WhistleModel

@testable import WhistleEngine

struct SongSearchTests {
    @Test(arguments: [(0, -7.3, 0.75), (1, 3.5, 1.0), (2, -12.0, 1.35), (3, 24.4, 1.1)])
    func aHumInAnyKeyAndTempoFindsItsSongAndThePlace(number: Int, shift: Double, pace: Double) throws {
        let ranking = try Shelf.bands.ranking(for: Band(number).hum(from: 11, shift: shift, pace: pace))
        let best = try #require(ranking.matches.first)
        #expect(best.item == .song(number) && ranking.isConfident && abs(best.at - 11) < 1.2)
        #expect(best.by == [.melody] && ranking.matches[1].score < 0.05)
    }

    @Test(arguments: [10, 11, 12]) func aHumNeedNotCountOutTheRestsBetweenLines(number: Int) throws {
        var shelf = Shelf.bands
        shelf.add(Band(number, rest: 2.5).recording(), as: "slow")
        let ranking = try shelf.ranking(for: Band(number).hum(seconds: 10))
        let best = try #require(ranking.matches.first)
        #expect(best.item == .song(6) && ranking.isConfident && abs(best.at - Band.introduction) < 0.5)
    }

    @Test(arguments: Band.Mix.allCases) func theSingerIsFoundWhereverTheMixPutsThem(mix: Band.Mix) throws {
        var shelf = Shelf.bands
        shelf.add(Band(9).recording(mix), as: "new")
        let ranking = try shelf.ranking(for: Band(9).hum())
        #expect(ranking.matches.first?.item == .song(6) && ranking.isConfident)
    }

    @Test(arguments: [1, 6]) func aSongThatIsMissingIsNeverConfidentHoweverFewThereAre(count: Int) throws {
        let shelf = Shelf(records: Array(Shelf.bands.records.prefix(count)))
        for number in 20..<26 { #expect(try !shelf.ranking(for: Band(number).hum()).isConfident) }
        #expect(try shelf.ranking(for: Band(0).hum()).isConfident)
    }

    @Test func aFewNotesAreNeverConfident() throws {
        #expect(try !Shelf.bands.ranking(for: Band(0).hum(seconds: 2)).isConfident)
    }

    @Test func copiesTakeOneRowWhateverTheyAreCalledAndAreNoRivals() throws {
        var shelf = Shelf.bands
        shelf.add(Band(2).recording(.mono), as: "Track 7")
        let ranking = try shelf.ranking(for: Band(2).hum())
        #expect(ranking.isConfident && ranking.matches.count { [.song(2), .song(6)].contains($0.item) } == 1)
    }

    @Test func anotherSongOfTheSameTitleKeepsItsRow() throws {
        var shelf = Shelf.bands
        shelf.add(Band(9).recording(), as: "2", by: "someone else")
        let ids = try shelf.ranking(for: Band(2).hum()).matches.map(\.item)
        #expect(ids.first == .song(2) && ids.contains(.song(6)))
    }

    @Test func aLongHumIsNamedEvenIfItStartsWithAnotherTune() throws {
        var hum = Band(30).hum(seconds: 10)
        hum.samples += Band(4).hum(seconds: 19).samples
        let ranking = try Shelf.bands.ranking(for: hum)
        #expect(ranking.matches.first?.item == .song(4) && ranking.isConfident)
    }

    @Test func aCoarseSweepKeepsTheSongAmongHundredsAndWordsBringOneThatItDropped() throws {
        var shelf = Shelf.bands
        for number in 0..<600 {
            var map = SongMap()
            for note in Tunes.make(number).prefix(24) {
                for place in 0..<Int(note.duration / SongMap.secondsPerStep) * map.pitchesPerStep {
                    let isTune = place.isMultiple(of: map.pitchesPerStep)
                    map.append(.init(fifths: 5 * (note.pitch - SongMap.lowestPitch), weight: isTune ? 0.9 : 0))
                }
            }
            shelf.records.append(.init(map: map, indexes: map.indexes, fingerprint: [], title: "tune \(number)"))
        }
        for band in 0..<6 {
            #expect(try shelf.ranking(for: Band(band).hum()).matches.first?.item == .song(band))
        }
        let matcher = try #require(try SongMatcher(for: Band(3).hum().heardAsQuery(), in: shelf))
        let others = shelf.songs.map(Item.song).filter { !matcher.proposals.contains($0) }
        #expect(try matcher.evidence(on: others).count > 400)
    }

    @Test func damagedBytesAndTinySongsDoNoHarm() throws {
        var shelf = Shelf.bands
        let noise = (0..<6_000).map { UInt8(truncatingIfNeeded: ($0 &* $0 &* 2_654_435_761) >> 13) }
        for count in [0, 8, 400, 6_000] {
            let bytes = Array(noise.prefix(count))
            let map = try #require(SongMap(encoded: bytes))
            let first = shelf.records[0]
            for (map, indexes) in [
                (map, map.indexes), (map, first.indexes), (first.map, first.indexes.mapValues { _ in bytes }),
            ] {
                shelf.records.append(
                    .init(map: map, indexes: indexes, fingerprint: bytes, title: "noise \(shelf.records.count)"))
            }
        }
        #expect(try shelf.ranking(for: Band(3).recording().played(from: 5)).matches.first?.item == .song(3))
        #expect(try shelf.ranking(for: Band(3).hum()).matches.first?.item == .song(3))
        #expect(SongMap(encoded: [1, 2, 3]) == nil)
    }
}
