import WhistleAudio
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

// Where sound comes from: a file, a pipe or a take.
extension AudioInput {
    package init(path: FilePath) throws {
        guard !FileSystem.isFolder(path) else {
            throw WhistleError(.badFile, "\(path) is a folder", remedy: .importFolder)
        }
        try self.init(reading: File(reading: path), source: path.name.description)
    }

    /// Uses `stream` itself if it is a file, and else reads it to its end, or until it is past the size limit
    /// or a signal is caught.
    package init(reading stream: File, source: String?) throws {
        let status: FileStatus = try stream.status()
        guard status.kind != .file else {
            try self.init(file: stream, name: stream.name, source: source, date: Timestamp(seconds: status.modified))
            return
        }
        let copy = try File.scratch()
        var size: Int = 0
        var deadline: ContinuousClock.Instant?
        while Self.awaitInput(on: stream, deadline: &deadline), case let block = try stream.read(upTo: 1 << 16),
            !block.isEmpty
        {
            size += block.count
            guard size <= Limits.recordingBytes else { throw Limits.recordingTooLarge }
            try copy.write(block)
        }
        try self.init(file: copy, name: stream.name, source: nil, date: nil)
        isPiped = true
    }

    /// Waits for bytes. After a caught signal, a recorder at the other end has a moment to write its last ones.
    private static func awaitInput(on stream: File, deadline: inout ContinuousClock.Instant?) -> Bool {
        if deadline == nil {
            _ = File.waitForInput(on: [stream] + Interrupts.alarms)
            guard Interrupts.isPending else { return true }
            deadline = .now + .seconds(1)
        }
        return deadline.map { .now < $0 && !File.waitForInput(on: [stream], timeout: $0 - .now).isEmpty } ?? false
    }

    /// A take's WAV as FLAC; or as it is, when there is no room for a second copy.
    package init(take file: File, name: String, date: Timestamp?, using tools: AudioTools) throws {
        var compact: File? = try? File.scratch()
        if let flac = compact, (try? tools.convert(file, part: .whole, to: .flac, into: flac)) == nil { compact = nil }
        try self.init(file: compact ?? file, name: name, source: nil, date: date)
    }
}
