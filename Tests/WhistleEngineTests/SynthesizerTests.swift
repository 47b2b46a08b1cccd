import Testing
import WhistleModel

@testable import WhistleEngine

struct SynthesizerTests {
    private func render(_ notes: [Note], sampleRate: Int = 16_000) -> [Float] {
        var synthesizer = WhistleSynthesizer(notes: notes, sampleRate: sampleRate)
        var samples: [Float] = []
        while let block = synthesizer.nextBlock() {
            samples += block
        }
        return samples
    }

    @Test(arguments: [-36, 0, 36])
    func notesAreMovedByOctavesIntoWhistlingRange(octaves: Int) throws {
        let notes = [60, 64, 67, 62].enumerated().map { Note(pitch: $1 + octaves, start: Double($0), duration: 0.7) }
        let pitches = try #require(Melody(samples: render(notes), sampleRate: 16_000)).pitches
        for (second, expected) in [84, 88, 91, 86].enumerated() {
            let heard = try #require(pitches[Int((Double(second) + 0.3) / Melody.frameDuration)])
            #expect(abs(heard - Float(expected)) < 0.2)
        }
        #expect(pitches[Int(0.88 / Melody.frameDuration)] == nil)
    }

    @Test func aWhistleLastsAsLongAsItsTuneAndNeitherClipsNorClicks() throws {
        let notes = Tunes.make(1).part(0..<5)
        let samples = render(notes)
        #expect(abs(Double(samples.count) / 16_000 - (try #require(notes.last).end)) < 0.2)
        #expect((0.4...0.6).contains(try #require(samples.map(abs).max())))
        #expect(abs(samples[0]) < 0.01 && abs(samples[samples.count - 1]) < 0.01)
        #expect(samples == render(notes))
    }

    @Test func aWhistledTuneIsNamedWithConfidence() throws {
        for number in 0..<10 {
            let melody = try #require(Melody(samples: render(Tunes.make(number).part(0..<8)), sampleRate: 16_000))
            let ranking = Tunes.book.rank(melody)
            #expect(ranking.matches.first?.item == .tune(number) && ranking.isConfident)
        }
    }

    @Test func notesThatMakeNoSenseAreSilent() {
        #expect(render([]).isEmpty)
        #expect(
            render([Note(pitch: 60, start: .nan, duration: 1), Note(pitch: 60, start: 0, duration: .infinity)]).isEmpty)
        #expect(render([Note(pitch: .max, start: 0, duration: 1)], sampleRate: 0).allSatisfy { $0.isFinite })
    }
}
