import WhistleModel

/// The ways in which melodies are heard and tunes are indexed. What an older one stored can be computed again.
package enum MelodyMethod {
    /// Rises with any change to the tracker, to `Line` or to `Melody.encoded`.
    package static let hearing: Int = 5
    /// Rises with any change to the bytes of `TuneIndex.encode` or of an `OutlinePack`.
    package static let indexing: Int = 2
}

/// Prepares written tunes for matching.
package enum TuneIndex {
    /// The bytes to store for a tune and hand to `LineLibrary`: all its lines, at about two bytes a note.
    package static func encode(_ score: Score) -> [UInt8] {
        IndexFormat.encode(score.lines.map { Line($0) })
    }

    /// Whether stored bytes have the form that `encode` gives: nothing is cut off, and nothing is left over.
    package static func isWhole(_ encoded: UnsafeRawBufferPointer) -> Bool {
        var reader = IndexReader(encoded)
        return IndexFormat.readLines(from: &reader) != nil && reader.isAtEnd
    }
}

/// The stored form of lines.
///
///     index  = version: UInt8, lineCount: UInt16, line…
///     line   = secondsPerTick: Float32, runCount: UInt32, gapCount: UInt32, run…, gap…
///     run    = pitch: UInt8, onset << 6 | ticks: UInt8
///     gap    = tick: UInt32, seconds: Float32
///
/// Numbers are little-endian.
enum IndexFormat {
    private static let version: UInt8 = 2

    static func encode(_ lines: [Line]) -> [UInt8] {
        let kept: ArraySlice<Line> = lines.filter { !$0.runs.isEmpty }.prefix(Int(UInt16.max))
        var bytes: [UInt8] = [version]
        bytes.append(littleEndian: UInt16(kept.count))
        for line in kept {
            bytes.append(littleEndian: Float(line.secondsPerTick).bitPattern)
            bytes.append(littleEndian: UInt32(clamping: line.runs.count))
            bytes.append(littleEndian: UInt32(clamping: line.gaps.count))
            for run in line.runs {
                bytes.append(run.pitch)
                bytes.append(run.onsetAndTicks)
            }
            for gap in line.gaps {
                bytes.append(littleEndian: UInt32(clamping: gap.tick))
                bytes.append(littleEndian: Float(gap.seconds).bitPattern)
            }
        }
        return bytes
    }

    /// The lines of the index that `bytes` start with, or nil if it is damaged.
    static func decode(_ bytes: UnsafeRawBufferPointer) -> [Line]? {
        var reader = IndexReader(bytes)
        return readLines(from: &reader)
    }

    static func readLines(from reader: inout IndexReader) -> [Line]? {
        guard reader.read(UInt8.self) == version, let count = reader.read(UInt16.self) else { return nil }
        var lines: [Line] = []
        for _ in 0..<count {
            guard let line = readLine(from: &reader) else { return nil }
            lines.append(line)
        }
        return lines
    }

    private static func readLine(from reader: inout IndexReader) -> Line? {
        guard let secondsPerTick = reader.readFloat(), secondsPerTick > 0,
            let runCount = reader.read(UInt32.self), let gapCount = reader.read(UInt32.self), runCount > 0,
            let runs = reader.take(2 * Int(runCount))
        else { return nil }
        var gaps: [Line.Gap] = []
        for _ in 0..<gapCount {
            guard let tick = reader.read(UInt32.self), let seconds = reader.readFloat() else { return nil }
            gaps.append(Line.Gap(tick: Int(tick), seconds: Double(seconds)))
        }
        return Line(
            runs: runs.withMemoryRebound(to: Line.Run.self) { Array($0) }, gaps: gaps,
            secondsPerTick: Double(secondsPerTick))
    }
}

extension [UInt8] {
    /// Appends `value` with its least significant byte first.
    mutating func append<Value: FixedWidthInteger>(littleEndian value: Value) {
        Swift.withUnsafeBytes(of: value.littleEndian) { append(contentsOf: $0) }
    }
}

/// Reads little-endian values from untrusted bytes. Reading past the end gives nil.
struct IndexReader {
    private let bytes: UnsafeRawBufferPointer
    private var offset: Int = 0

    init(_ bytes: UnsafeRawBufferPointer) {
        self.bytes = bytes
    }

    var isAtEnd: Bool { offset == bytes.count }

    mutating func read<Value: FixedWidthInteger & BitwiseCopyable>(_: Value.Type) -> Value? {
        take(MemoryLayout<Value>.size).map { Value(littleEndian: $0.loadUnaligned(as: Value.self)) }
    }

    /// Nil too for one that is not finite.
    mutating func readFloat() -> Float? {
        read(UInt32.self).map(Float.init(bitPattern:)).flatMap { $0.isFinite ? $0 : nil }
    }

    /// The next `count` bytes.
    mutating func take(_ count: Int) -> UnsafeRawBufferPointer? {
        guard count >= 0, count <= bytes.count - offset else { return nil }
        defer { offset += count }
        return UnsafeRawBufferPointer(rebasing: bytes[offset..<offset + count])
    }
}
