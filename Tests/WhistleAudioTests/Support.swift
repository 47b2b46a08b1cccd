import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

extension AudioTools {
    static let installed = AudioTools(environment: .current)
    /// On a machine with no helper programs at all.
    static let bare = AudioTools(variables: ["PATH": "/nonexistent"])

    init(variables: [String: String]) { self.init(environment: Environment(variables)) }

    func inspect(_ bytes: some Sequence<UInt8>) throws -> AudioSummary {
        try inspect(File.holding(bytes), limit: 7_200)
    }

    func convert(_ bytes: [UInt8], part: AudioPart = .whole, to format: AudioFormat) throws -> [UInt8] {
        let output = try File.scratch()
        _ = try convert(File.holding(bytes), part: part, to: format, into: output)
        return try output.contents
    }

    func clip(of bytes: [UInt8], part: AudioPart = .whole) throws -> Clip {
        try Clip(wav: convert(bytes, part: part, to: .wav))
    }
}

extension File {
    /// An unnamed file, whose position is left at its end.
    static func holding(_ bytes: some Sequence<UInt8>) throws -> File {
        let file = try File.scratch()
        try file.write(Array(bytes))
        return file
    }

    var contents: [UInt8] {
        get throws { try read(status().size, at: 0) }
    }
}

extension Clip {
    /// The standard tones, at a rate that keeps a debug build quick and that every format takes.
    static let tune = Tones.standard.clip(sampleRate: 16_000)

    /// Decodes with ffmpeg.
    init(decoding bytes: [UInt8]) throws {
        let folder = try TestFolder()
        defer { withExtendedLifetime(folder) {} }
        try self.init(decoding: folder.write(bytes, to: "sound"))
    }
}

extension [UInt8] {
    func replacing(at offset: Int, with bytes: some Collection<UInt8>) -> [UInt8] {
        Array(self[..<offset]) + bytes + dropFirst(offset + bytes.count)
    }

    func replacing(at offset: Int, littleEndian value: UInt32) -> [UInt8] {
        replacing(at: offset, with: (0..<4).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) })
    }

    func offset(of text: String) throws -> Int { try #require(firstRange(of: Array(text.utf8))).lowerBound }
}

/// Random numbers that are the same in every run.
struct SeededGenerator: RandomNumberGenerator {
    var state: UInt64

    mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state ^ state >> 32
    }

    mutating func bytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in UInt8(truncatingIfNeeded: next() >> 40) } }
}
