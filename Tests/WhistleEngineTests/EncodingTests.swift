import Testing
import WhistleModel
import WhistleSignal

@testable import WhistleEngine

struct EncodingTests {
    let melody: Melody

    init() throws {
        melody = try Performer(sound: .whistle).melody(of: Tunes.make(1).part(0..<5))
    }

    @Test func aMelodySurvivesStorageExactlyAndCompactly() {
        #expect(Melody(encoded: melody.encoded) == melody)
        #expect(Double(melody.encoded.count) < 120 * Double(melody.pitches.count) * Melody.frameDuration)
    }

    @Test func bytesThatAreCutShortOrFromAnotherMethodAreRefused() {
        let (recording, tune) = (
            melody.encoded, TuneIndex.encode(Score(title: "", lines: [Tunes.make(1), Tunes.make(2)]))
        )
        #expect(recording.indices.allSatisfy { Melody(encoded: Array(recording[..<$0])) == nil })
        #expect(Melody(encoded: [recording[0] + 1] + recording.dropFirst()) == nil)
        var library = Shelf()
        for count in tune.indices {
            library.add(.tune(1), bytes: Array(tune[..<count]))
        }
        library.add(.tune(1), bytes: [tune[0] + 1] + tune.dropFirst())
        #expect(library.lines.isEmpty)
    }

    @Test func damagedEntriesLeaveTheRestOfALibraryWorking() {
        var random = SeededRandom(seed: 9)
        let originals = [melody.encoded, TuneIndex.encode(Score(title: "", lines: [Tunes.make(2)]))]
        for _ in 0..<10 {
            var library = Tunes.library(1...1)
            var queries = [melody]
            for number in 0..<30 {
                var bytes = originals[number % 2]
                for _ in 0...random.next(below: 60) {
                    bytes[random.next(below: bytes.count)] = random.pick([0, 64, 255, UInt8(random.next(below: 256))])
                }
                library.add(number % 2 == 0 ? .whistle(number) : .tune(-number), bytes: bytes)
                if queries.count < 2, let damaged = Melody(encoded: bytes) { queries.append(damaged) }
            }
            let rankings = queries.map { library.rank($0, limit: 100) }
            #expect(rankings[0].matches.flatMap { [$0] + $0.others }.contains { $0.item == .tune(1) })
            #expect(
                rankings.flatMap(\.matches).allSatisfy { (0...1).contains($0.score) && $0.at >= 0 && $0.at.isFinite })
        }
    }

    @Test func queriesOfAnyShapeGetARanking() {
        var random = SeededRandom(seed: 4)
        for count in [1, 2, 3, 7, 13, 50, 421, 4_000] {
            for restShare in [0, 60] {
                let frames = (0..<count).map { index in
                    let isRest = index > 0 && random.next(below: 100) < restShare
                    return PitchFrame(pitch: isRest ? nil : Float(random.next(below: 128)), isOnset: !isRest)
                }
                let ranking = Tunes.book.rank(Melody(frames: frames))
                #expect(!ranking.isConfident, "\(count) frames, \(restShare)% rests")
                #expect(ranking.matches.allSatisfy { (0...1).contains($0.score) })
            }
        }
    }

    @Test(arguments: [0, 1e-300, 1e-4, 1e6, 1e300, .infinity, .nan, -1] as [Double])
    func notesOfAnyLengthAndPitchMakeASmallIndex(duration: Double) {
        let notes = (0..<200).map {
            Note(pitch: [0, 127, .min, .max][$0 % 4], start: Double($0) * duration, duration: duration)
        }
        let index = TuneIndex.encode(Score(title: "", lines: [notes, [], [notes[0]]]))
        var library = Tunes.library(1...1)
        library.add(.tune(2), bytes: index)
        #expect(index.count < 25 * notes.count)
        #expect(library.rank(melody).matches.first?.item == .tune(1))
    }
}
