import Testing
import WhistleModel
import WhistleNotation

struct MIDIWriterTests {
    @Test func writtenNotesReadBackWithTheirTimesAndTitle() throws {
        let notes = [(60, 0.25, 0.5), (60, 0.75, 0.125), (72, 300, 2)].map { Note(pitch: $0, start: $1, duration: $2) }
        let score = try onlyScore(MIDIWriter.file(of: notes, title: "Für Zoë"))
        #expect(score.title == "Für Zoë")
        #expect(score.melody.pitches == [60, 60, 72])
        #expect(score.melody.starts == [0.25, 0.75, 300])
        #expect(score.melody.durations == [0.5, 0.125, 2])
    }

    @Test func aNoteThatOverlapsTheNextEndsFirst() throws {
        let notes = [Note(pitch: 67, start: 0, duration: 3), Note(pitch: 60, start: 1, duration: 1)]
        #expect(try onlyScore(MIDIWriter.file(of: notes, title: "")).melody.durations == [1, 1])
    }
}
