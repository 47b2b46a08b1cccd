import WhistleAudio
import WhistleSystem

/// A take that never reached a store.
package struct LostTake: Sendable {
    /// The end of a private take's name. The name is all that outlives a kill.
    static let privateMark: String = "-private"

    let path: FilePath

    /// Stores it as `record` would have, private if it was made so, and then removes its file.
    package func store(_ details: WhistleDetails, as whistler: Whistler) throws -> Recorded {
        var details: WhistleDetails = details
        details.isPrivate = details.isPrivate || path.stem.hasSuffix(Self.privateMark)
        let found: AudioInput = try AudioInput(reading: File(reading: path), source: nil)
        let input: AudioInput =
            path.ending == "wav"
            ? try AudioInput(take: found.file, name: found.name, date: found.date, using: whistler.audio) : found
        let recorded: Recorded = try whistler.record(input, details)
        try? FileSystem.remove(path)
        return recorded
    }
}
