import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleSystem

/// What the microphone hears, kept in a WAV file from the first sample on, so that no crash can lose it.
///
/// The file stays until `discard()`. While the take lives it holds the file's lock, which tells it from a lost one.
package final class Take {
    package let path: FilePath
    package let file: File
    package private(set) var meter: LevelMeter = LevelMeter()
    private let writer: TakeWriter
    private let started: Timestamp = .now

    init(at path: FilePath, sampleRate: Int) throws {
        self.path = path
        file = try File(creating: path, mode: 0o600)
        _ = file.tryLock()
        do {
            writer = try TakeWriter(file: file, sampleRate: sampleRate)
        } catch {
            try? FileSystem.remove(path)
            throw error
        }
        FileSystem.synchronizeFolder(path.parent)
    }

    package var duration: Double { writer.duration }

    package func append(_ samples: [Int16]) throws {
        meter.add(samples)
        try writer.append(samples)
    }

    package func finish() throws { try writer.finish() }

    /// Removes the file: after the take is stored, or when its maker does not want it.
    package func discard() { try? FileSystem.remove(path) }

    func input(using tools: AudioTools) throws -> AudioInput {
        try AudioInput(take: file, name: "the take", date: started, using: tools)
    }
}
