import Glibc
import Testing
import WhistleModel

@testable import WhistleEngine

/// Recordings as people make them: with talk, silence, instruments and several tunes.
struct MemoTests {
    private func sound(of number: Int, _ sound: Performer.Sound, _ seconds: Range<Double> = 0..<8) -> [Float] {
        Performer(sound: sound).samples(of: Tunes.make(number).part(seconds))
    }

    private func talk(_ seed: Int) -> [Float] { Performer.speech(seed: seed, sampleRate: 8_000) }

    private func hear(_ samples: [Float]) throws -> Melody { try #require(Melody(samples: samples, sampleRate: 8_000)) }

    @Test(arguments: Performer.Sound.allCases)
    func talkAroundATuneIsLeftOut(kind: Performer.Sound) throws {
        let melody = try hear(talk(1) + talk(2) + sound(of: 3, kind) + talk(3))
        let ranking = Tunes.collection.rank(melody)
        #expect(ranking.matches.first?.item == .tune(3) && ranking.isConfident)
        #expect(abs(melody.length - 8.3) < 1.2)
    }

    /// `glide` is how fast each syllable's pitch moves, as a share of itself in a second.
    @Test(arguments: [-0.4, 0, 0.4]) func aTuneThatIsSungInShortSyllablesIsNoTalk(glide: Double) throws {
        let samples = Tunes.make(3).part(0..<9).flatMap { note in
            (0..<Int(note.duration * 8_000)).map { sample in
                let seconds = Double(sample) / 8_000
                let phase = 2 * .pi * 440 * exp2(Double(note.pitch - 83) / 12) * seconds * (1 + glide * seconds / 2)
                return seconds < 0.13 ? Float(0.3 * sin(.pi * seconds / 0.13) * Performer.voice(at: phase)) : 0
            }
        }
        #expect(Tunes.book.rank(try hear(samples)).matches.first?.item == .tune(3))
    }

    @Test func aSqueakBeforeTheTuneIsNoNote() throws {
        let squeak = (0..<700).map { 0.3 * sinf(2 * .pi * 930 * Float($0) / 8_000) }
        let pause = [Float](repeating: 0, count: 4_000)
        let melody = try hear(pause + squeak + pause + sound(of: 3, .hum))
        #expect(melody.pitches.prefix(40).allSatisfy { $0 == nil })
    }

    @Test func aRecordingMayChangeFromHummingToWhistling() throws {
        let melody = try hear(sound(of: 3, .hum) + sound(of: 4, .whistle))
        #expect(Tunes.book.rank(melody.part(0..<9)).matches.first?.item == .tune(3))
        #expect(Tunes.book.rank(melody.part(9.5..<20)).matches.first?.item == .tune(4))
    }

    @Test(arguments: [-3, 6, 15, 24])
    func aFiddleIsFollowedOverItsWholeRange(transposition: Int) throws {
        let notes = Tunes.make(3).part(0..<8).played(transposedBy: transposition)
        let samples = notes.flatMap { note in
            (0..<Int(note.duration * 22_050)).map { sample in
                let phase = 2 * Float.pi * 440 * exp2f(Float(note.pitch - 69) / 12) * Float(sample) / 22_050
                return 0.1 * sinf(phase) + 0.2 * sinf(2 * phase) + 0.12 * sinf(3 * phase) + 0.06 * sinf(4 * phase)
            }
        }
        let pitches = try #require(Melody(samples: samples, sampleRate: 22_050)).pitches
        var time = 0.0
        let right = notes.count { note in
            defer { time += note.duration }
            return abs((pitches[Int((time + note.duration / 2) / Melody.frameDuration)] ?? 0) - Float(note.pitch)) < 0.4
        }
        #expect(right >= notes.count - 1)
    }

    @Test(arguments: 1...5, [-12, 12])
    func aJumpOfAnOctaveIsNoWrongNote(number: Int, jump: Int) throws {
        let notes = Tunes.make(number).part(0..<9).map {
            Note(pitch: $0.pitch + ($0.start > 4 ? jump : 0), start: $0.start, duration: $0.duration)
        }
        let ranking = Tunes.collection.rank(try Performer(sound: .hum, transposition: -10).melody(of: notes))
        #expect(ranking.matches.first?.item == .tune(number) && ranking.isConfident)
    }

    @Test func aMelodyKeepsItsTimeAfterLongSilenceInBlocksOfAnySize() throws {
        let samples = [Float](repeating: 0, count: 72 * 8_000) + sound(of: 3, .hum)
        var listener = QueryListener(sampleRate: 8_000, played: .nothing)
        for start in stride(from: 0, to: samples.count, by: 7_001) {
            listener.append(Array(samples[start...].prefix(7_001)))
        }
        let melody = try hear(samples)
        let streamed = listener.finish().melody
        #expect(streamed == melody)
        #expect(abs(try #require(melody.phrases.first).lowerBound - 72.5) < 0.1)
        #expect(Melody(encoded: melody.encoded) == melody && melody.encoded.count < 1_200)
        #expect(Tunes.book.rank(melody.opening()).matches.first?.item == .tune(3))
    }

    @Test func theOpeningIsHalfAMinuteOfMelodyWhereverItLies() throws {
        let melody = try hear((1...5).flatMap { talk($0) + sound(of: $0, .whistle) })
        #expect(melody.length > 39)
        #expect(abs(melody.opening().length - 30) < 0.5)
        #expect(melody.phrases.count == 5)
    }

    @Test func whistledNotesComeBackWithTheirRepeatsAndTimes() throws {
        let written = Tunes.make(7).part(0..<15).played(speed: 1.5, transposedBy: 24)
        var synthesizer = WhistleSynthesizer(notes: written, sampleRate: 22_050)
        var samples: [Float] = []
        while let block = synthesizer.nextBlock() { samples += block }
        let heard = try #require(Melody(samples: samples, sampleRate: 22_050)).notes
        #expect(heard.map { $0.pitch % 12 } == written.map { $0.pitch % 12 })
        #expect(zip(heard, written).allSatisfy { abs($0.start - $1.start) < 0.07 })
    }

    @Test func notesAreRoundedInTheSingersOwnTuning() throws {
        let written = Tunes.make(7).part(0..<10)
        let heard = try Performer(sound: .hum, transposition: -9.3, mistuning: 0.2).melody(of: written).notes
        #expect(heard.count == written.count)
        #expect(Set(zip(heard, written).map { $0.pitch - $1.pitch }).count == 1)
    }
}
