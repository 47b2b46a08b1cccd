import WhistleAudio
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// A recording that is known to be audio within the limits, ready to be stored.
package struct ExaminedAudio: Sendable {
    let input: AudioInput
    let facts: SoundFacts
    let warnings: [String]
    var audio: IncomingAudio
    /// The title in its tags, unless that is not UTF-8.
    private(set) var title: Comments = .none

    /// Decodes all of `input`, whose bytes have the hash `sha256`.
    init(_ input: AudioInput, sha256: [UInt8], using tools: AudioTools) throws {
        let summary: AudioSummary = try tools.inspect(input.file, limit: Limits.recordingSeconds)
        self.init(
            input: input,
            facts: SoundFacts(
                duration: summary.duration, sampleRate: summary.sampleRate, channels: summary.channels,
                recorded: summary.recorded.flatMap(Timestamp.init(seconds:)) ?? input.date, source: input.source,
                folder: input.folder.map(AudioInput.shortened)),
            warnings: summary.warnings, sha256: sha256, ending: summary.fileEnding, waveform: summary.waveform)
        if let tag = summary.title, !tag.isMisread { title = (try? Comments(tag)) ?? .none }
    }

    init(input: AudioInput, facts: SoundFacts, warnings: [String], sha256: [UInt8], ending: String, waveform: [UInt8]) {
        self.input = input
        self.facts = facts
        self.warnings = warnings
        audio = IncomingAudio(file: input.file, sha256: sha256, size: input.size, ending: ending, waveform: waveform)
    }

    /// This recording, knowing whether the store has a damaged copy of it.
    func compared(with store: Store) throws -> ExaminedAudio {
        var examined: ExaminedAudio = self
        try store.compare(&examined.audio)
        return examined
    }

    /// Replaces damaged audio that has the same hash, and returns whether there was any.
    func mend(in database: Database) throws -> Bool {
        guard try database.isInNeed(of: audio) else { return false }
        _ = try attach(to: database)
        return true
    }

    /// Completes the audio inside the transaction that adds its whistle.
    func attach(to database: Database) throws -> AudioID {
        let id: AudioID = try database.attach(audio)
        try input.requireUnchanged()
        return id
    }
}

extension Store {
    /// Stages a large recording, then runs `body` in the transaction that may attach it.
    func storing<Result: Sendable>(_ examined: ExaminedAudio, _ body: (ExaminedAudio, Database) throws -> Result) throws
        -> Result
    {
        var staged: ExaminedAudio = examined
        defer { discard(staged.audio) }
        try stage(&staged.audio)
        return try write { try body(staged, $0) }
    }
}
