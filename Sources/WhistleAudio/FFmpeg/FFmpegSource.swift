import WhistleSystem

/// The first sound track of a file, decoded by one ffmpeg process.
final class FFmpegSource: Sound {
    private(set) var format: StreamFormat = StreamFormat(sampleRate: 0, channels: 0)
    private(set) var log: FFmpegLog = FFmpegLog()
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
            file = try command.extractAMR(from: file, layout, log: &log)
            layout = try Layout(of: file)
        }
        if layout.container == .amr { isKnownToBeDamaged = layout.damage != nil }
        self.layout = layout
        process = try command.decode(file, layout)
        let header: FFmpegHeader = try receiveHeader()
        format = StreamFormat(sampleRate: header.sampleRate, channels: header.channels, depth: log.depth)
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

    private func receiveHeader() throws -> FFmpegHeader {
        while try receive() {
            if let header = FFmpegHeader(taking: &pending) { return header }
        }
        throw log.failure(of: layout)
    }

    /// Adds to the pending bytes, or returns false at the end.
    private func receive() throws -> Bool {
        guard exit == nil else { return false }
        let bytes: [UInt8] = try process.read { log.add($0) }
        pending += bytes
        guard bytes.isEmpty else { return true }
        let exit: ChildProcess.Exit = try process.finish { log.add($0) }
        self.exit = exit
        try log.check(exit, of: layout, gaveSound: format.channels > 0)
        return false
    }
}

/// The WAV header that ffmpeg writes before its samples.
struct FFmpegHeader {
    let sampleRate: Int
    let channels: Int

    /// Removes the header from `bytes`; nil until all of it is there.
    init?(taking bytes: inout [UInt8]) {
        func number(_ width: Int, at offset: Int) -> Int {
            bytes.dropFirst(offset).prefix(width).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        var offset: Int = 12
        while offset + 8 <= bytes.count {
            if bytes[offset...].starts(with: "data".utf8) {
                sampleRate = number(4, at: 24)
                channels = number(2, at: 22)
                bytes.removeFirst(offset + 8)
                return
            }
            let size: Int = number(4, at: offset + 4)
            offset += 8 + size + size % 2
        }
        return nil
    }
}
