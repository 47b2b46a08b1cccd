import WhistleSystem

/// The first sound track of a file, decoded by one ffmpeg process.
final class FFmpegSource: Sound {
    private(set) var format: StreamFormat = StreamFormat(sampleRate: 0, channels: 0)
    let log: FFmpegLog = FFmpegLog()
    /// How many frames to drop before the next that is returned.
    var framesToSkip: Int = 0
    private let process: HelperProcess
    private let layout: Layout
    private var pending: [UInt8] = []
    /// Set where the file's structure is a better witness than ffmpeg's errors.
    private var isKnownToBeDamaged: Bool?
    private var exit: ChildProcess.Exit?

    init(_ command: FFmpegCommand, on file: File, layout: Layout) throws {
        var file: File = file
        var layout: Layout = layout
        if layout.holdsAMR, layout.container != .amr {
            file = try command.extractAMR(from: file, layout, log: log)
            layout = try Layout(of: file)
        }
        if layout.container == .amr { isKnownToBeDamaged = layout.damage != nil }
        self.layout = layout
        process = try command.decode(file, layout, log: log)
        format = try receiveHeader()
        guard !log.isProtected else { throw AudioError.protected }
        try format.check()
    }

    /// Whether ffmpeg met an error. Final once `read()` has returned nil.
    var hasFailed: Bool { isKnownToBeDamaged ?? (log.firstError != nil) || exit?.isSuccess == false }

    func read() throws -> [Double]? {
        repeat {
            let floats: [Float] = [Float](taking: &pending, inGroupsOf: format.channels)
            let skipped: Int = min(framesToSkip, floats.count / format.channels)
            framesToSkip -= skipped
            guard skipped * format.channels < floats.count else { continue }
            var samples: [Double] = floats[(skipped * format.channels)...].converted { Double($0) }
            samples.silenceNonsense()
            return samples
        } while try receive()
        return nil
    }

    /// The samples follow the header of a WAV, which ends with the word `data` and a length.
    private func receiveHeader() throws -> StreamFormat {
        while try receive() {
            guard let name = pending.dropFirst(36).dropLast(4).firstRange(of: "data".utf8) else { continue }
            defer { pending.removeFirst(name.upperBound + 4) }
            func number(at place: Range<Int>) -> Int { pending[place].reversed().reduce(0) { $0 << 8 | Int($1) } }
            return StreamFormat(sampleRate: number(at: 24..<28), channels: number(at: 22..<24), depth: log.depth)
        }
        throw log.failure(of: layout)
    }

    /// Adds to the pending bytes, or returns false at the end.
    private func receive() throws -> Bool {
        guard exit == nil else { return false }
        let bytes: [UInt8] = try process.read()
        pending += bytes
        guard bytes.isEmpty else { return true }
        let exit: ChildProcess.Exit = try process.finish()
        self.exit = exit
        try log.check(exit, of: layout, gaveSound: format.channels > 0)
        return false
    }
}
