import WhistleAudio
import WhistleKit
import WhistleSystem

extension Context {
    /// Lets `write` fill a file and return its seconds, then sends it to `target` and prints where it went.
    func deliverAudio(to target: FilePath, format: ExportFormat, write: (File) throws -> Double)
        throws
    {
        guard target != "-" else {
            guard console.mode != .terminal else {
                throw WhistleError.usage(
                    "sound cannot be written to a terminal", remedy: "Pipe it into a program, or name a file.")
            }
            _ = try File.standardOutput.receive(from: write)
            return
        }
        let duration: Double = try outputFiles.write(to: target, replacing: arguments.has(.force), write)
        try console.present(
            ["path": target, "format": format, "duration": duration.rounded(places: 3)] as JSONObject,
            records: [[target]]
        ) { _ in ["\(target)"] }
    }

    func play(_ id: Whistle.ID, part: AudioPart, for member: any Member) throws {
        let sound: (file: File, part: AudioPart) = try member.soundForPlaying(id, part: part)
        try WhistleError.about("play whistle \(id)") { try audio.play(sound.file, part: sound.part) }
    }
}
