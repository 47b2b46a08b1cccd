import Foundation

/// Sound in memory, read and written without the code under test.
public struct Clip: Equatable, Sendable {
    /// How a WAV file stores a sample.
    public enum Depth: CaseIterable, Sendable {
        case bits8
        case bits16
        case bits24
        case bits32
        case float

        var width: Int { [.bits8: 1, .bits16: 2, .bits24: 3][self] ?? 4 }
    }

    /// Interleaved, where 1 is full scale.
    public var samples: [Double]
    /// In hertz.
    public var sampleRate: Int
    /// How many samples make a frame.
    public var channels: Int
    /// What `wav` writes, and what was read.
    public var depth: Depth

    /// Sound from interleaved samples.
    public init(samples: [Double], sampleRate: Int, channels: Int = 1, depth: Depth = .bits16) {
        self.samples = samples
        self.sampleRate = sampleRate
        self.channels = channels
        self.depth = depth
    }

    /// Reads the bytes of an uncompressed WAV file.
    public init(wav bytes: [UInt8]) throws {
        func number(_ width: Int, at offset: Int) -> Int {
            bytes.dropFirst(offset).prefix(width).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        var chunks: [String: Int] = [:]
        var offset = 12
        while offset + 8 <= bytes.count, chunks["data"] == nil {
            chunks[String(decoding: bytes[offset..<offset + 4], as: UTF8.self)] = offset + 8
            offset += 8 + (number(4, at: offset + 4) + 1) / 2 * 2
        }
        guard bytes.starts(with: "RIFF".utf8), let format = chunks["fmt "], let data = chunks["data"],
            case let codec = number(2, at: format + (number(2, at: format) == 0xFFFE ? 24 : 0)),
            let depth = codec == 3
                ? .float : Depth.allCases.first(where: { $0.width * 8 == number(2, at: format + 14) })
        else { throw Programs.Failure(description: "not an uncompressed WAV file") }
        let width = depth.width
        let end = min(bytes.count, data + number(4, at: data - 4))
        let samples = stride(from: data, through: end - width, by: width).map { start in
            var word: UInt32 = 0
            var index: Int = start
            while index < start + width { (word, index) = (word >> 8 | UInt32(bytes[index]) << 24, index + 1) }
            if depth == .float { return Double(Float(bitPattern: word)) }
            return Double(Int32(bitPattern: depth == .bits8 ? word ^ 0x8000_0000 : word)) / 0x1p31
        }
        self.init(
            samples: samples, sampleRate: number(4, at: format + 4), channels: number(2, at: format + 2), depth: depth)
    }

    /// Reads an uncompressed WAV file.
    public init(wavAt path: String) throws { try self.init(wav: Array(Data(contentsOf: URL(fileURLWithPath: path)))) }

    /// Decodes a file of any kind with ffmpeg.
    public init(decoding path: String) throws {
        try self.init(
            wav: Programs.ffmpeg(["-i", "file:\(path)", "-map", "0:a:0", "-c:a", "pcm_f32le", "-f", "wav", "-"]))
    }

    /// In seconds.
    public var duration: Double { Double(samples.count / channels) / Double(sampleRate) }

    /// The bytes of a WAV file with a 44-byte header.
    public var wav: [UInt8] {
        let width = depth.width
        var bytes: [UInt8] = []
        func put(_ value: Int, _ width: Int) {
            var index = 0
            while index < width {
                bytes.append(UInt8(truncatingIfNeeded: value >> (8 * index)))
                index += 1
            }
        }
        bytes += "RIFF".utf8
        put(36 + samples.count * width, 4)
        bytes += "WAVEfmt ".utf8
        let fields = [
            16, depth == .float ? 3 : 1, channels, sampleRate, sampleRate * channels * width, channels * width,
        ]
        for (value, width) in zip(fields + [8 * width], [4, 2, 2, 4, 4, 2, 2]) { put(value, width) }
        bytes += "data".utf8
        put(samples.count * width, 4)
        let scale = Double(1 << (8 * width - 1))
        for sample in samples {
            let whole = { Int(min(max((sample * scale).rounded(), -scale), scale - 1)) + (width == 1 ? 128 : 0) }
            put(depth == .float ? Int(Float(sample).bitPattern) : whole(), width)
        }
        return bytes
    }

    /// Writes a WAV file.
    public func write(to path: String) throws { try Data(wav).write(to: URL(fileURLWithPath: path)) }
}
