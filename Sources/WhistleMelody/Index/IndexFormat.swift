/// The stored form of lines, which matching reads in place.
///
///     index  = version: UInt8, lineCount: UInt16, line…
///     line   = secondsPerTick: Float32, outlineCount: UInt32, runCount: UInt32, cutCount: UInt32, outline, run…, cut…
///     run    = pitch: UInt8, onset << 6 | ticks: UInt8
///     cut    = tick: UInt32, seconds: Float32
///
/// Numbers are little-endian.
enum IndexFormat {
    private static let version: UInt8 = 1

    /// Where the parts of one line lie among the bytes.
    struct Layout: Sendable {
        var start: Int
        let secondsPerTick: Float
        let outlineCount: UInt32
        let runCount: UInt32
        let cutCount: UInt32

        var outline: Range<Int> { start..<start + Int(outlineCount) }
        var runs: Range<Int> { outline.upperBound..<outline.upperBound + 2 * Int(runCount) }
        var cuts: Range<Int> { runs.upperBound..<runs.upperBound + 8 * Int(cutCount) }
    }

    static func encode(_ lines: [Line]) -> [UInt8] {
        let kept: ArraySlice<Line> = lines.filter { !$0.runs.isEmpty }.prefix(Int(UInt16.max))
        var bytes: [UInt8] = [version]
        bytes.append(littleEndian: UInt16(kept.count))
        for line in kept {
            let outline: [UInt8] = line.outline
            bytes.append(littleEndian: Float(line.secondsPerTick).bitPattern)
            for count in [outline.count, line.runs.count, line.cuts.count] {
                bytes.append(littleEndian: UInt32(clamping: count))
            }
            bytes += outline
            for run in line.runs {
                bytes.append(run.pitch)
                bytes.append(run.onset.rawValue << 6 | UInt8(run.ticks))
            }
            for cut in line.cuts {
                bytes.append(littleEndian: UInt32(clamping: cut.tick))
                bytes.append(littleEndian: Float(cut.seconds).bitPattern)
            }
        }
        return bytes
    }

    /// Hands over the layout of each line, and says whether all of them were whole.
    static func readLines(from reader: inout IndexReader, each receive: (Layout) -> Void) -> Bool {
        guard reader.read(UInt8.self) == version, let count = reader.read(UInt16.self)
        else { return false }
        for _ in 0..<count {
            guard let secondsPerTick = reader.read(UInt32.self).map(Float.init(bitPattern:)),
                secondsPerTick > 0, secondsPerTick.isFinite,
                let outlineCount = reader.read(UInt32.self), let runCount = reader.read(UInt32.self),
                let cutCount = reader.read(UInt32.self), outlineCount > 0, runCount > 0
            else { return false }
            let layout: Layout = Layout(
                start: reader.offset, secondsPerTick: secondsPerTick, outlineCount: outlineCount, runCount: runCount,
                cutCount: cutCount)
            guard reader.skip(layout.cuts.upperBound - layout.start) != nil else { return false }
            receive(layout)
        }
        return true
    }

    /// The run whose two bytes start at `offset`.
    @inline(__always)
    static func run(at offset: Int, in bytes: [UInt8]) -> Line.Run {
        let packed: UInt8 = bytes[offset + 1]
        return Line.Run(
            pitch: bytes[offset], ticks: Int(packed & 63), onset: Line.Onset(rawValue: packed >> 6) ?? .note)
    }

    /// Seconds from the start of the tune or recording to a tick of one of its lines.
    static func seconds(atTick tick: Int, of layout: Layout, in bytes: [UInt8]) -> Double {
        bytes[layout.cuts].withUnsafeBytes { cuts in
            var reader: IndexReader = IndexReader(cuts)
            var seconds: Double = Double(tick) * Double(layout.secondsPerTick)
            while let place = reader.read(UInt32.self), place <= tick,
                let cut = reader.read(UInt32.self).map(Float.init(bitPattern:)), cut >= 0, cut.isFinite
            {
                seconds += Double(cut)
            }
            return seconds
        }
    }
}
