import WhistleAudio
import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleSystem

extension TuneDetail {
    private static let sampleRate: Int = 44_100

    /// Whistles the melody from `start` into the empty file `output`, and returns the seconds written.
    package func whistle(
        from start: Double, seconds: Double?, as format: AudioFormat, using tools: AudioTools, into output: File
    ) throws -> Double {
        let end: Double = start + min(seconds ?? .infinity, Limits.recordingSeconds)
        let part: [Note] = notes.filter { $0.end > start && $0.start < end }.map { note in
            let first: Double = max(note.start, start)
            return Note(pitch: note.pitch, start: first - start, duration: min(note.end, end) - first)
        }
        return try WhistleError.about("play tune \(tune.id)") {
            guard !part.isEmpty else { throw AudioError.partOutOfRange(duration: tune.duration) }
            var synthesizer: WhistleSynthesizer = WhistleSynthesizer(notes: part, sampleRate: Self.sampleRate)
            return try tools.encode(sampleRate: Self.sampleRate, to: format, into: output) { synthesizer.nextBlock() }
        }
    }
}
