import WhistleSystem

/// The first sound track of a file, decoded by one ffmpeg process.
final class FFmpegSource: Sound {
    private(set) var format: StreamFormat = StreamFormat(sampleRate: 0, channels: 0)
    private(set) var tags: Tags = Tags()
    private(set) var log: FFmpegLog = FFmpegLog()
    /// How many frames to drop before the next that is returned.
    var framesToSkip: Int = 0
    private let process: HelperProcess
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
        process = try command.decode(file, layout)
        let header: FFmpegHeader = try receiveHeader(given: layout.damage)
        format = StreamFormat(sampleRate: header.sampleRate, channels: header.channels, depth: log.depth)
        tags = header.tags
        try format.check()
    }

    /// Whether ffmpeg met an error, or died. Final once `read()` has returned nil.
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

    private func receiveHeader(given damage: Damage?) throws -> FFmpegHeader {
        while try receive() {
            if let header = FFmpegHeader(taking: &pending) { return header }
        }
        throw log.failure(given: damage)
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
}

/// The WAV header that ffmpeg writes before its samples.
struct FFmpegHeader {
    let sampleRate: Int
    let channels: Int
    let tags: Tags

    /// Removes the header from `bytes`; nil until all of it is there.
    init?(taking bytes: inout [UInt8]) {
        func number(_ width: Int, at offset: Int) -> Int {
            bytes.dropFirst(offset).prefix(width).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        var chunks: [String: ArraySlice<UInt8>] = [:]
        var offset: Int = 12
        while offset + 8 <= bytes.count {
            let name = String(decoding: bytes[offset..<offset + 4], as: UTF8.self)
            if name == "data" {
                sampleRate = number(4, at: 24)
                channels = number(2, at: 22)
                tags = Tags(title: chunks["INAM"], artist: chunks["IART"], album: chunks["IPRD"])
                bytes.removeFirst(offset + 8)
                return
            }
            // The tags are the chunks of a list, which starts with four letters of its own.
            let size: Int = name == "LIST" ? 4 : number(4, at: offset + 4)
            chunks[name] = bytes.dropFirst(offset + 8).prefix(size)
            offset += 8 + size + size % 2
        }
        return nil
    }
}
