import WhistleSystem

/// The first sound track of a file, decoded by one ffmpeg process.
///
/// ffmpeg is handed the open file and told its kind, so it sees no name and cannot be led to open anything else.
final class FFmpegSource: Sound {
    private(set) var format: StreamFormat = StreamFormat(sampleRate: 0, channels: 0)
    private(set) var log: FFmpegLog = FFmpegLog()
    /// How many frames to drop before the next that is returned.
    var framesToSkip: Int = 0
    private let process: HelperProcess
    private var pending: [UInt8] = []
    /// Set where the file's structure is a better witness than ffmpeg's errors.
    private var isKnownToBeDamaged: Bool?
    private var exit: ChildProcess.Exit?

    /// Starts decoding: in the file's own rate and channels, unless `format` gives others.
    init(_ program: FilePath, on file: File, layout: Layout, as format: StreamFormat? = nil, helpers: Helpers) throws {
        var (file, layout): (File, Layout) = (file, layout)
        if layout.holdsAMR, layout.container != .amr {
            // ffmpeg decodes only the first frame of an AMR packet, and phones put several in each. Bare, they are apart.
            let bare: File = try File.scratch()
            let copy: HelperProcess = try HelperProcess(
                program, arguments: Self.reading(layout) + ["-c:a", "copy", "-f", "amr", "pipe:1"], helpers: helpers,
                input: .file(file))
            var log: FFmpegLog = FFmpegLog()
            while case let bytes = try copy.read(log: { log.add($0) }), !bytes.isEmpty { try bare.write(bytes) }
            guard try copy.finish(log: { log.add($0) }).isSuccess else { throw log.failure(given: layout.damage) }
            (file, layout, self.log) = (bare, try Layout(of: bare), log)
        }
        var arguments: [String] = Self.reading(layout)
        if layout.container == .amr {
            // It also takes the frames of a pause for errors, and leaves them out. Their time is filled with silence.
            arguments += [
                "-af", "aresample=async=1:min_hard_comp=0.01:first_pts=0,apad=whole_dur=\(layout.promisedDuration)",
            ]
            isKnownToBeDamaged = layout.damage != nil
        }
        arguments += format.map { ["-ar", "\($0.sampleRate)", "-ac", "\($0.channels)"] } ?? []
        arguments += ["-c:a", "pcm_f32le", "-flush_packets", "0", "-bitexact", "-f", "wav", "pipe:1"]
        process = try HelperProcess(program, arguments: arguments, helpers: helpers, input: .file(file))
        while !takeHeader() {
            guard try receive() else { throw log.failure(given: layout.damage) }
        }
        self.format.depth = log.depth
        try self.format.check()
    }

    /// The options that read the first sound track of standard input, without its tags.
    private static func reading(_ layout: Layout) -> [String] {
        let kind: String = layout.container.rawValue
        return [
            "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info", "-threads", "1",
            "-protocol_whitelist", "file", "-format_whitelist", kind, "-f", kind, "-i", "file:/dev/stdin",
            "-map", "0:a:0", "-map_metadata", "-1",
        ]
    }

    /// Whether ffmpeg met an error, or died. Final once `read()` has returned nil.
    var hasFailed: Bool { isKnownToBeDamaged ?? (log.firstError != nil) || exit?.isSuccess == false }

    func read() throws -> [Double]? {
        repeat {
            let floats: [Float] = [Float](taking: &pending, inGroupsOf: format.channels)
            let skipped: Int = min(framesToSkip, floats.count / format.channels)
            framesToSkip -= skipped
            guard skipped * format.channels < floats.count else { continue }
            var samples: [Double] = floats[(skipped * format.channels)...].map { Double($0) }
            samples.silenceNonsense()
            return samples
        } while try receive()
        return nil
    }

    /// Adds to the pending bytes, or returns false at the end.
    private func receive() throws -> Bool {
        guard exit == nil else { return false }
        let bytes: [UInt8] = try process.read { log.add($0) }
        pending += bytes
        guard bytes.isEmpty else { return true }
        exit = try process.finish { log.add($0) }
        // What a killed decoder gave says nothing about the file, and must not be taken for all of it.
        if case .signal(let number) = exit { throw AudioError.damaged("ffmpeg was ended by signal \(number)") }
        return false
    }

    /// Removes the WAV header from the pending bytes, once all of it is there.
    private func takeHeader() -> Bool {
        func number(_ width: Int, at offset: Int) -> Int {
            pending.dropFirst(offset).prefix(width).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        var offset: Int = 12
        while offset + 8 <= pending.count {
            if pending[offset...].starts(with: "data".utf8) {
                format = StreamFormat(sampleRate: number(4, at: 24), channels: number(2, at: 22))
                pending.removeFirst(offset + 8)
                return true
            }
            offset += 8 + number(4, at: offset + 4)
        }
        return false
    }
}
