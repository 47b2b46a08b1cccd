import WhistleSystem

/// Writes M4A through ffmpeg.
final class AACEncoder: Encoder {
    private let process: HelperProcess
    private let output: File
    private var complaints: Complaints = Complaints()

    init(_ format: StreamFormat, into output: File, helpers: Helpers) throws {
        guard let program = helpers.ffmpeg else { throw AudioError.needsFFmpeg("M4A") }
        // Two bits a sample is the 96 kbit/s a channel, at 48 kHz, at which AAC is hard to tell from its source.
        let bitRate: Int = 2 * min(format.sampleRate, 48_000) * format.channels
        let arguments: [String] = [
            "-nostdin", "-loglevel", "error", "-f", "f64le", "-ar", "\(format.sampleRate)", "-ac", "\(format.channels)",
            "-i", "pipe:0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "\(bitRate)", "-bitexact",
            "-movflags", "+faststart", "-f", "ipod", "-y", "file:/dev/stdout",
        ]
        process = try HelperProcess(program, arguments: arguments, helpers: helpers, input: .pipe, output: output)
        self.output = output
    }

    func write(_ samples: [Double]) throws {
        guard try !process.write(samples.bytes, log: { complaints.add($0) }) else { return }
        try finish()
        throw AudioError.cannotEncode("ffmpeg stopped early")
    }

    func finish() throws {
        let exit: ChildProcess.Exit = try process.finish { complaints.add($0) }
        // Some versions exit with 0 after a failed write.
        guard !exit.isSuccess || !complaints.lines.isEmpty else { return }
        let failure: SystemError? = SystemError(writing: output, reportedIn: complaints.lines, exit: exit)
        throw failure ?? AudioError.cannotEncode("ffmpeg: \(complaints.cause(of: exit))")
    }
}
