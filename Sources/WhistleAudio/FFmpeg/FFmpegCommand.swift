import WhistleSystem

/// The command lines with which ffmpeg reads the first sound track of a file.
///
/// ffmpeg is handed the open file and told its kind, so it sees no name and cannot be led to open anything else.
struct FFmpegCommand {
    /// What ffmpeg calls the file, in its arguments and its messages.
    static let inputName: String = "file:/dev/stdin"

    let program: FilePath
    let helpers: Helpers
    /// The rate and channels to give; nil for the file's own.
    var format: StreamFormat?
    /// The seconds to seek past.
    var start: Double = 0

    /// Nil if ffmpeg is not installed.
    init?(_ helpers: Helpers, format: StreamFormat? = nil, start: Double = 0) {
        guard let program = helpers.ffmpeg else { return nil }
        self.program = program
        self.helpers = helpers
        self.format = format
        self.start = start
    }

    /// Starts writing the sound as a WAV of floats.
    func decode(_ file: File, _ layout: Layout, log: FFmpegLog) throws -> HelperProcess {
        var arguments: [String] = ["-map_metadata", "-1"]
        if layout.container == .amr {
            // It takes the frames of a pause for errors, and leaves them out. Their time is filled with silence.
            arguments += [
                "-af", "aresample=async=1:min_hard_comp=0.01:first_pts=0,apad=whole_dur=\(layout.promisedDuration)",
            ]
        }
        arguments += format.map { ["-ar", "\($0.sampleRate)", "-ac", "\($0.channels)"] } ?? []
        arguments += ["-c:a", "pcm_f32le", "-flush_packets", "0", "-bitexact", "-f", "wav"]
        return try run(on: file, layout, writing: arguments, log: log)
    }

    /// The file's tags as lines of `name=value`, in which a backslash escapes the next byte.
    func metadata(of file: File, _ layout: Layout) throws -> [UInt8] {
        // Ogg keeps tags with each track, and the others with the file.
        let place: String = layout.container == .ogg ? "0:s:a:0" : "0"
        let output: [String] = ["-map_metadata", place, "-c:a", "copy", "-frames:a", "0", "-f", "ffmetadata"]
        let log = FFmpegLog()
        let process: HelperProcess = try run(on: file, layout, writing: output, log: log)
        let lines: [UInt8] = try process.readAll()
        try log.requireSuccess(try process.finish(), of: layout)
        return lines
    }

    /// The frames of an AMR track as a file of their own.
    ///
    /// ffmpeg decodes only the first frame of a packet, and phones put several in each. Bare, they are apart.
    func extractAMR(from file: File, _ layout: Layout, log: FFmpegLog) throws -> File {
        let bare = try File.scratch()
        let process: HelperProcess = try run(on: file, layout, writing: ["-c:a", "copy", "-f", "amr"], log: log)
        while case let bytes = try process.read(), !bytes.isEmpty { try bare.write(bytes) }
        try log.requireSuccess(try process.finish(), of: layout)
        return bare
    }

    /// The seconds that the track's packets span, whatever its header says. They are not decoded.
    func span(of file: File, _ layout: Layout) throws -> Double {
        let key: String = "out_time_us="
        let output: [String] = ["-c:a", "copy", "-progress", "pipe:1", "-f", "null"]
        let report: [Substring] = try run(on: file, layout, writing: output, log: nil).readWords()
        return (report.last { $0.hasPrefix(key) }.flatMap { Double($0.dropFirst(key.count)) } ?? 0) / 1e6
    }

    private func run(on file: File, _ layout: Layout, writing output: [String], log: FFmpegLog?) throws
        -> HelperProcess
    {
        let kind: String = layout.container.rawValue
        let quiet: [String] = ["-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info"]
        let confined: [String] =
            ["-threads", "1", "-protocol_whitelist", "file", "-format_whitelist", kind]
            + (layout.container == .other ? [] : ["-f", kind])
        let seek: [String] = start > 0 ? ["-ss", "\(Int(min(start, 1e9) * 1e6))us"] : []
        let input: [String] = seek + ["-i", Self.inputName, "-map", "0:a:0"]
        return try HelperProcess(
            program, arguments: quiet + confined + input + output + ["pipe:1"], helpers: helpers,
            input: .file(file), log: log)
    }
}
