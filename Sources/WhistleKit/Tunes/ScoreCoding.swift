import WhistleEngine
import WhistleModel

// The bytes of `tune.notes`, which docs/store.md lays out. They are part of the store's format.
extension Score {
    private static let ticksPerSecond: Double = 1_000_000

    /// For each line its count of notes, and for each note its pitch, the rest before it and its length, all as LEB128.
    var encodedLines: [UInt8] {
        var bytes: [UInt8] = []
        for line in lines {
            bytes.appendNumber(line.count)
            var end: Int = 0
            for note in line {
                let start: Int = max(end, Self.ticks(note.start))
                let length: Int = max(1, Self.ticks(note.end) - start)
                for number in [note.pitch, start - end, length] { bytes.appendNumber(number) }
                end = start + length
            }
        }
        return bytes
    }

    /// Reads as much of `encodedLines` as is whole.
    init(title: String, encodedLines bytes: [UInt8]) {
        var rest: ArraySlice<UInt8> = bytes[...]
        var lines: [[Note]] = []
        while let count = rest.takeNumber() {
            var line: [Note] = []
            var end: Double = 0
            while line.count < count, let pitch = rest.takeNumber(), let gap = rest.takeNumber(),
                let length = rest.takeNumber()
            {
                let start: Double = end + Double(gap)
                end = start + Double(length)
                line.append(
                    Note(
                        pitch: min(pitch, 127), start: start / Self.ticksPerSecond,
                        duration: Double(length) / Self.ticksPerSecond))
            }
            if !line.isEmpty { lines.append(line) }
        }
        self.init(title: title, lines: lines)
    }

    private static func ticks(_ seconds: Double) -> Int {
        Int(exactly: (min(max(seconds, 0), 1e9) * ticksPerSecond).rounded()) ?? 0
    }
}

extension [UInt8] {
    fileprivate mutating func appendNumber(_ number: Int) {
        var rest = UInt(clamping: number)
        while rest >= 0x80 {
            append(UInt8(rest & 0x7F) | 0x80)
            rest >>= 7
        }
        append(UInt8(rest))
    }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func takeNumber() -> Int? {
        var number: Int = 0
        for shift in stride(from: 0, to: 63, by: 7) {
            guard let byte = popFirst() else { break }
            number |= Int(byte & 0x7F) << shift
            if byte < 0x80 { return number }
        }
        return nil
    }
}
