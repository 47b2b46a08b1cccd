import Testing
import WhistleNotation

struct PropertyTests {
    static let seeds: Range<UInt64> = 0..<8

    /// Pitches, and lengths in eighths of a second.
    private func melody(_ random: inout SeededGenerator) -> [(pitch: Int, length: Int)] {
        (0..<random.number(1...60)).map { _ in (random.number(36...96), random.number(1...12)) }
    }

    @Test(arguments: seeds)
    func aMelodyWrittenInABCReadsBackInAnyKey(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let names = ["=C", "^C", "=D", "_E", "=E", "=F", "^F", "=G", "_A", "=A", "_B", "=B"]
        for _ in 0..<20 {
            let written = melody(&random)
            let music = written.map { pitch, length in
                let octave = pitch / 12 - 5
                let name = names[pitch % 12] + String(repeating: octave < 0 ? "," : "'", count: abs(octave))
                let note = random.pick(["\(name)\(length)/8", "\(name)/16-|\(name)\(2 * length - 1)/16"])
                return random.pick(["", " ", "|", "\"G7\"", "!p!", "{ag}", "~", "|\n", "||"]) + note
            }
            let read = try tune(music.joined(), key: random.pick(["C", "F#", "Ebm", "Ador", "Gb"])).melody
            #expect(read.pitches == written.map(\.pitch))
            #expect(read.durations == written.map { Double($0.length) / 8 })
        }
    }

    @Test(arguments: seeds)
    func aMelodyWrittenInMIDIReadsBackAtAnyResolution(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<20 {
            let written = melody(&random)
            let ticks = random.number(1...4000)
            let channel = UInt8(random.number(0...8))
            let track = written.flatMap { notes([UInt8($0.pitch)], channel: channel, ticks: $0.length * ticks) }
            let read = try onlyScore(midi([tempo(microseconds: 1_000_000), track], division: 8 * ticks)).melody
            #expect(read.pitches == written.map(\.pitch))
            #expect(read.durations == written.map { Double($0.length) / 8 })
        }
    }

    @Test(arguments: seeds)
    func anyJumbleOfABCGivesSoundScoresAndSparesTheNextTune(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let pieces = """
            C d e' F, ^G _a =B C D E z Z3 2 3 / 0 7 99999999999999999999 - > < (3 (5:0:9 ( ) [CE] [ ] {a} | || |: :| \
            :: |1 :|2 [3 [1-9 & "A" ! + [K:Eb] [L:1/3] [M:7/8] [M:0/0] [Q:1/4=77] [Q:0] [V:1] [V:2] [P:A] [P:B] \n \
            !D.C.! !D.S.! S O !fine!
            """.split(separator: " ")
        for _ in 0..<100 {
            let music = (0..<random.number(1...80)).map { _ in random.pick(pieces) }.joined()
            let read = try book("X:1\nP:\(random.pick(["", "AB", "(BA2)3"]))\nK:C\n\(music)\nX:2\nK:C\nCDE")
            #expect(read.scores.count + read.problems.count == 2, "\(music)")
            #expect(read.scores.allSatisfy { $0.isWellFormed }, "\(music)")
            #expect(read.scores.last?.melody.letters == "CDE")
        }
    }

    @Test(arguments: seeds)
    func anyOverlapOfMIDINotesGivesASoundScore(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<30 {
            let written = (0..<random.number(1...80)).map { _ in
                let start = random.number(0...2000)
                return (pitch: UInt8(random.number(40...80)), start: start, end: start + random.number(1...400))
            }
            let conductor = (0..<5).flatMap { _ in
                tempo(microseconds: random.number(1...2_000_000), after: random.number(0...500))
            }
            #expect(try onlyScore(midi([conductor, overlapping(written)], division: 97)).isWellFormed)
        }
    }

    @Test(arguments: seeds)
    func anyNumbersInATextFormatGiveARefusalOrSoundScores(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        var samples = [RTTTLTests.clean, UltraStarTests.clean.replacing("- 12", with: "B 3 100\nP2")]
        #if Tunebooks
            let measure =
                #"<attributes><divisions>1</divisions></attributes><sound tempo="60"/>"# + note("C", "<staff>1</staff>")
                + note("E", "<chord/>") + "<backup><duration>1</duration></backup>" + note("D")
                + #"<barline><ending number="1" type="start"/><repeat direction="backward" times="2"/></barline>"#
            samples.append("<score-partwise><part><measure>\(measure)</measure></part></score-partwise>")
        #else
            samples.append(ABCBookTests.clean)
        #endif
        let numbers = [
            "0", "-1", "2", "7", "0.001", "1e-300", "1e300", "nan", "inf", "9999", "99999999999999999999999", "",
        ]
        var readable = 0
        for _ in 0..<100 {
            let text = random.pick(samples).map {
                $0.isNumber && random.number(0...4) == 0 ? random.pick(numbers) : "\($0)"
            }
            guard let read = try? book(text.joined()) else { continue }
            readable += 1
            #expect(read.scores.allSatisfy { $0.isWellFormed }, "\(text.joined())")
        }
        #expect(readable > 50)
    }

    @Test(arguments: seeds)
    func aDamagedFileIsRefusedOrGivesSoundScores(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let song = midi([trackName("Song") + tempo(microseconds: 400_000), notes([60, 62, 64, 65]), notes([48, 55])])
        var readable = 0
        for _ in 0..<300 {
            var bytes = random.pick([song, Array(ABCBookTests.clean.utf8)])
            for _ in 0..<random.number(1...4) {
                let place = random.number(0...bytes.count - 1)
                let junk = (0..<random.number(0...2)).map { _ in UInt8(random.number(0...255)) }
                bytes.replaceSubrange(place...place, with: junk)
            }
            guard let read = try? Tunebook(bytes: bytes, name: "file") else { continue }
            readable += 1
            #expect(read.scores.allSatisfy { $0.isWellFormed }, "\(bytes)")
        }
        #expect(readable > 100)
    }
}
