import WhistleAudio
import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleNotation
import WhistleSystem

extension TuneDetail {
    private static let sampleRate: Int = 44_100

    /// Whistles the melody from `start` into the empty file `output`, and returns the seconds written.
    package func whistle(
        from start: Double, seconds: Double?, as format: AudioFormat, using tools: AudioTools, into output: File
    ) throws -> Double {
        let part: [Note] = try part(from: start, seconds: min(seconds ?? .infinity, Limits.recordingSeconds))
        return try WhistleError.about("play tune \(tune.id)") {
            var synthesizer: WhistleSynthesizer = WhistleSynthesizer(notes: part, sampleRate: Self.sampleRate)
            return try tools.encode(sampleRate: Self.sampleRate, to: format, into: output) { synthesizer.nextBlock() }
        }
    }

    /// Writes the melody from `start` as MIDI into the empty file `output`, and returns the seconds written.
    package func writeMIDI(from start: Double, seconds: Double?, into output: File) throws -> Double {
        let part: [Note] = try part(from: start, seconds: seconds ?? .infinity)
        try output.write(MIDIWriter.file(of: part, title: tune.title))
        return part.last?.end ?? 0
    }

    /// The notes of a stretch, timed from its start. Never empty.
    private func part(from start: Double, seconds: Double) throws -> [Note] {
        let part: [Note] = notes.part(from: start, seconds: seconds)
        return try WhistleError.about("play tune \(tune.id)") {
            guard !part.isEmpty else { throw AudioError.partOutOfRange(duration: tune.duration) }
            return part
        }
    }
}

extension [Note] {
    /// The notes of a stretch, cut to it and timed from its start.
    func part(from start: Double, seconds: Double) -> [Note] {
        let end: Double = start + seconds
        return filter { $0.end > start && $0.start < end }.map { note in
            let first: Double = Swift.max(note.start, start)
            return Note(pitch: note.pitch, start: first - start, duration: Swift.min(note.end, end) - first)
        }
    }
}
