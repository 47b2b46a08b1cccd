import Testing
import WhistleNotation

struct MIDIFileTests {
    static let plain = midi([notes([60, 62, 64])], format: 0)

    @Test func notesComeOutInSeconds() throws {
        let melody = try onlyScore(Self.plain).melody
        #expect(melody.pitches == [60, 62, 64])
        #expect(melody.starts == [0, 0.5, 1])
        #expect(melody.durations == [0.5, 0.5, 0.5])
    }

    @Test func runningStatusLastsThroughMetaEventsAndSilenceReleases() throws {
        let first = event(0, [0x90, 60, 80]) + event(100, [60, 0]) + meta(0x06, [65]) + event(0, [0xF0, 1, 0xF7])
        let rest = [62, 64].flatMap { event(0, [$0, 80]) + event(100, [$0, 0]) }
        #expect(try onlyScore(midi([first + rest])) == onlyScore(Self.plain))
    }

    @Test func tempoChangesInOneTrackHoldForAll() throws {
        let conductor = tempo(microseconds: 1_000_000) + tempo(microseconds: 250_000, after: 150)
        #expect(try onlyScore(midi([conductor, notes([60, 62, 64])])).melody.durations == [1, 0.625, 0.25])
    }

    @Test func smpteTimingIgnoresTempo() throws {
        let file = midi([tempo(microseconds: 100) + notes([60], ticks: 250)], division: 0xE728)
        #expect(try onlyScore(file).melody.durations == [0.25])
    }

    @Test func wrappersPaddingAndUnknownChunksMakeNoDifference() throws {
        let length = Array(bigEndian(Self.plain.count, bytes: 4).reversed())
        let riff = Array("RIFF\0\0\0\0RMIDDISP\u{1}\0\0\0x\0data".utf8) + length + Self.plain
        let macBinary = [UInt8](repeating: 0, count: 128) + Self.plain
        let alien = Array(Self.plain[..<14]) + chunk("XFIH", [1, 2, 3]) + Self.plain[14...]
        for file in [riff, macBinary, alien, Self.plain + [0x1A, 0x1A, 0]] {
            #expect(try onlyScore(file) == onlyScore(Self.plain))
        }
    }

    @Test func aWrongTrackLengthOrAMissingEndIsForgiven() throws {
        let events = notes([60, 62, 64])
        let start = Array(Self.plain[..<18])
        for file in [
            start + bigEndian(9999, bytes: 4) + Self.plain[22...], start + bigEndian(5, bytes: 4) + Self.plain[22...],
            start + bigEndian(events.count, bytes: 4) + events,
        ] {
            #expect(try onlyScore(file) == onlyScore(Self.plain))
        }
    }

    @Test func eachTrackOfFormat2IsATune() throws {
        let file = midi([trackName("One") + notes([60]), trackName("Two") + notes([62])], format: 2)
        #expect(try Tunebook(bytes: file, name: "file").scores.map(\.title) == ["One", "Two"])
    }

    @Test func aKeyStruckAgainBeforeItsReleaseGivesTwoNotes() throws {
        let on: [UInt8] = [0x90, 60, 80]
        let off: [UInt8] = [0x80, 60, 0]
        let file = midi([event(0, on) + event(100, on) + event(0, off) + event(200, off)])
        #expect(try onlyScore(file).melody.durations == [0.5, 1])
    }

    @Test func aNoteNeverReleasedLastsUntilTheNext() throws {
        let file = midi([event(0, [0x90, 64, 80]) + event(200, [62, 80]) + event(50, [60, 80])])
        #expect(try onlyScore(file).melody.durations == [1, 0.25, 0.5])
    }

    @Test func aFileWithoutOneWholeTrackIsRefused() {
        for length in 4..<Self.plain.count - 4 {
            #expect(throws: NotationError.truncatedMIDI) { try onlyScore(Array(Self.plain[..<length])) }
        }
    }

    @Test func aDamagedOrCutTrackCostsOnlyItselfAndGivesAWarning() throws {
        let melody = notes([60, 62, 64])
        let damaged = event(0, [0xF1, 42, 96])
        let cases: [([UInt8], NotationError)] = [
            (midi([melody, damaged]), .damagedMIDI(offset: 60)), (midi([damaged, melody]), .damagedMIDI(offset: 24)),
            (midi([melody, trackName("Cut")]).dropLast(6), .truncatedMIDI),
            (midi([melody, []]).dropLast(12), .truncatedMIDI), (Self.plain.dropLast(4), .truncatedMIDI),
        ]
        for (bytes, cause) in cases {
            let read = try Tunebook(bytes: bytes, name: "file")
            #expect(try read.scores == [onlyScore(Self.plain)])
            #expect(read.warnings == [.lostTracks(cause)])
        }
    }

    @Test func damageIsRefusedWithItsPlace() {
        #expect(throws: NotationError.damagedMIDI(offset: 23)) { try onlyScore(midi([event(0, [60, 80])])) }
        #expect(throws: NotationError.damagedMIDI(offset: 12)) { try onlyScore(midi([notes([60])], division: 0)) }
    }
}
