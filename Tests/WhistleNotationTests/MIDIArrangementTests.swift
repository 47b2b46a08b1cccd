import Testing
import WhistleNotation

struct MIDIArrangementTests {
    static let melody: [UInt8] = [64, 64, 65, 67, 67, 65, 64, 62, 60, 60, 62, 64, 64, 62, 62, 62]
    static let bass: [UInt8] = [36, 43, 36, 43, 41, 48, 43, 36]

    @Test func theMelodyComesBeforeBassChordsAndAHighFlourish() throws {
        let chords = [60, 65, 67, 60].enumerated().flatMap { bar, root in
            [0, 4, 7].map { (pitch: UInt8(root + $0), start: 400 * bar, end: 400 * bar + 400) }
        }
        let flourish = notes([84, 86, 88, 89, 91], channel: 3, ticks: 20)
        let tracks = [notes(Self.bass, channel: 1, ticks: 200), overlapping(chords), flourish, notes(Self.melody)]
        let score = try onlyScore(midi(tracks))
        #expect(score.melody.pitches == Self.melody.map(Int.init))
        #expect(score.lines.count == 4)
    }

    @Test func eachChannelOfATrackIsALine() throws {
        let file = midi([notes(Self.bass, channel: 1) + notes(Self.melody, channel: 2)], format: 0)
        #expect(try onlyScore(file).lines.map(\.pitches) == [Self.melody, Self.bass].map { $0.map(Int.init) })
    }

    @Test func aNameOrLyricsPointToTheMelody() throws {
        let descant = notes(Self.melody.reversed().map { $0 + 12 }, channel: 1, ticks: 99)
        let lyrics = Self.melody.indices.flatMap { meta(0x05, [108, 97], after: $0 == 0 ? 0 : 100) }
        for tracks in [[descant, trackName("Vocal") + notes(Self.melody)], [lyrics, descant, notes(Self.melody)]] {
            #expect(try onlyScore(midi(tracks)).melody.pitches == Self.melody.map(Int.init))
        }
    }

    @Test(arguments: [
        notes(melody, channel: 9), event(0, [0xB0, 0, 127]) + notes(melody),
        trackName("Drums") + notes(melody),
        event(0, [0xF0, 10, 0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 2, 0x0F, 0xF7]) + notes(melody, channel: 10),
    ])
    func drumsAreNeverALine(drums: [UInt8]) throws {
        #expect(try onlyScore(midi([notes(Self.bass, channel: 1), drums])).lines.count == 1)
        #expect(throws: NotationError.noMelody) { try onlyScore(midi([drums])) }
    }

    @Test func theLineThatCarriesTheLyricsIsTheMelodyWhateverTheOthersAreCalled() throws {
        let solo = trackName("Lead") + notes(Self.melody + Self.melody + Self.melody, channel: 1, ticks: 50)
        let sung = event(3, [0xC0, 48]) + notes(Self.melody.reversed().map { $0 - 12 }, ticks: 130)
        for (kind, tag): (UInt8, [UInt8]) in [(0x05, []), (0x01, meta(0x01, Array("@KMIDI KARAOKE FILE".utf8)))] {
            let words = tag + Self.melody.indices.flatMap { meta(kind, [108, 97], after: $0 == 0 ? 0 : 130) }
            #expect(
                try onlyScore(midi([words, solo, sung])).melody.pitches == Self.melody.reversed().map { Int($0) - 12 })
        }
    }

    @Test func aSoundEffectIsALineOnlyWhenThereIsNoOther() throws {
        let effect = event(0, [0xC0, 127]) + notes(Self.melody)
        #expect(try onlyScore(midi([effect])).melody.count == Self.melody.count)
        #expect(try onlyScore(midi([notes(Self.bass, channel: 1), effect])).lines.map(\.count) == [Self.bass.count])
    }

    @Test func aBankHoldsAcrossTracksAndIsMelodicAfterAGSReset() throws {
        let bank = event(0, [0xB0, 0, 127])
        let reset = event(0, [0xF0, 10, 0x41, 0x10, 0x42, 0x12, 0x40, 0, 0x7F, 0, 0x41, 0xF7])
        #expect(throws: NotationError.noMelody) { try onlyScore(midi([bank, notes(Self.melody)])) }
        #expect(try onlyScore(midi([reset + bank, notes(Self.melody)])).melody.count == Self.melody.count)
    }

    @Test func aLeftHandCloseUnderTheMelodyStaysOutOfItsRests() throws {
        let left = (0..<24).map { (pitch: [55, 62, 59, 62][$0 % 4] as UInt8, start: 50 * $0, end: 50 * $0 + 45) }
        let right = zip([67, 69, 71, 72, 74, 72, 71, 67] as [UInt8], [0, 1, 2, 3, 6, 7, 8, 9]).map {
            (pitch: $0, start: 100 * $1, end: 100 * $1 + 95)
        }
        #expect(try onlyScore(midi([overlapping(left + right)])).melody.pitches == right.map { Int($0.pitch) })
    }

    @Test func aDoubledLineIsKeptOnce() throws {
        let file = midi([notes(Self.melody), notes(Self.melody.map { $0 - 12 }, channel: 1)])
        #expect(try onlyScore(file).lines.count == 1)
    }

    @Test func aChordGivesItsTopNoteEvenWhenSpread() throws {
        let file = midi([overlapping([(60, 0, 100), (64, 2, 100), (67, 4, 100), (69, 100, 200), (65, 100, 200)])])
        #expect(try onlyScore(file).melody.pitches == [67, 69])
    }

    @Test func legatoNotesAreCutAndKept() throws {
        let melody = try onlyScore(midi([overlapping([(67, 0, 130), (65, 100, 230), (64, 200, 300)])])).melody
        #expect(melody.pitches == [67, 65, 64])
        #expect(melody.durations == [0.5, 0.5, 0.5])
    }

    @Test func theLeftHandStaysOutOfTheMelodyAndItsRests() throws {
        let left = (0..<10).map { (pitch: UInt8($0 % 2 == 0 ? 48 : 55), start: 50 * $0, end: 50 * $0 + 50) }
        let right: [(UInt8, Int, Int)] = [(72, 0, 100), (74, 100, 200), (76, 300, 400), (72, 400, 500)]
        #expect(try onlyScore(midi([overlapping(left + right)])).melody.pitches == [72, 74, 76, 72])
    }
}
