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
        notes(melody, channel: 9), event(0, [0xB0, 0, 127]) + notes(melody), event(0, [0xC0, 118]) + notes(melody),
        trackName("Drums") + notes(melody),
        event(0, [0xF0, 10, 0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 2, 0x0F, 0xF7]) + notes(melody, channel: 10),
    ])
    func drumsAreNeverALine(drums: [UInt8]) throws {
        #expect(try onlyScore(midi([notes(Self.bass, channel: 1), drums])).lines.count == 1)
        #expect(throws: NotationError.noMelody) { try onlyScore(midi([drums])) }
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
