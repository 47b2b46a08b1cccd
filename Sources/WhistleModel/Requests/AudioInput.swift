import WhistleAudio
import WhistleSystem

/// Bytes that are said to be a recording, in a file that can seek. Nothing has been decoded yet.
package struct AudioInput: Sendable {
    /// What a server's messages call a recording that was sent to it.
    package static let uploadName: String = "the upload"

    package let file: File
    /// What messages call it.
    package let name: String
    /// The file's name, which the whistle keeps.
    package let source: String?
    /// The folders that it is imported from, which the whistle keeps to be found by.
    package var folder: String?
    /// When the sound was made, if its tags do not say.
    package let date: Timestamp?
    /// Whether the bytes came through a pipe, so that they may exist nowhere else.
    package var isPiped: Bool = false
    private let status: FileStatus

    package init(file: File, name: String, source: String?, date: Timestamp?) throws {
        self.file = file
        self.name = name
        self.date = date
        self.source = source.map(Self.shortened)
        status = try file.status()
    }

    package var size: Int { status.size }

    /// No file's name is this long, but an upload or an export can claim one.
    package static func shortened(_ source: String) -> String {
        String(scalars: source.unicodeScalars.prefix(Limits.titleLength))
    }

    /// The hash of the bytes, after a quick refusal of too many.
    package func hash(using audio: AudioTools) throws -> [UInt8] {
        try requireWithinLimit(using: audio)
        return try SHA256.hash(contentsOf: file)
    }

    private func requireWithinLimit(using audio: AudioTools) throws {
        guard size > Limits.recordingBytes else { return }
        // A large file that is not audio at all should be called that.
        do { try requireAudio(using: audio) } catch AudioError.notAudio { throw AudioError.notAudio } catch {}
        throw Limits.recordingTooLarge
    }

    /// Refuses what is empty, damaged or no audio, by its first moments. What cannot be judged without ffmpeg passes.
    package func requireAudio(using audio: AudioTools) throws {
        do {
            _ = try audio.inspect(file, limit: 1)
        } catch let error as AudioError {
            switch error {
            case .empty, .notAudio, .damaged: throw error
            default: break
            }
        }
    }

    /// Refuses a file that another program has written to since it was opened: it may be only half there.
    package func requireUnchanged() throws {
        let now: FileStatus = try file.status()
        guard now.size != status.size || now.modified != status.modified else { return }
        throw WhistleError(
            .conflict, "\(name) changed while it was being read", remedy: "Wait until it is complete, then try again.")
    }
}
