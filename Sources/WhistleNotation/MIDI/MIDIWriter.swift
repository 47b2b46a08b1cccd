import WhistleModel

/// Writes one line of notes as a Standard MIDI File, for a notation program or a sequencer.
package enum MIDIWriter {
    private static let ticksPerQuarter: Int = 480
    /// 120 quarter notes a minute. The notes keep their times, so the bar lines mean nothing.
    private static let microsecondsPerQuarter: Int = 500_000
    private static let velocity: UInt8 = 90
    /// The longest wait that one event can state, which is three days.
    private static let longestDelta: Int = 0x0FFF_FFFF

    /// The file, in format 0. `notes` are in order; one that overlaps the next is ended first.
    package static func file(of notes: [Note], title: String) -> [UInt8] {
        var track: [UInt8] = [0, 0xFF, 0x03] + variableNumber(title.utf8.count) + title.utf8
        track += [0, 0xFF, 0x51, 3] + number(microsecondsPerQuarter, bytes: 3)
        var now: Int = 0
        for (index, note) in notes.enumerated() {
            let nextStart: Double = notes.dropFirst(index + 1).first?.start ?? .infinity
            let start: Int = max(tick(at: note.start), now)
            let end: Int = max(tick(at: min(note.end, nextStart)), start + 1)
            let key: UInt8 = min(UInt8(clamping: note.pitch), 127)
            track += variableNumber(start - now) + [0x90, key, velocity]
            track += variableNumber(end - start) + [0x80, key, 0]
            now = end
        }
        track += [0, 0xFF, 0x2F, 0]
        let header: [UInt8] = [0, 1, ticksPerQuarter].flatMap { number($0, bytes: 2) }
        return chunk("MThd", header) + chunk("MTrk", track)
    }

    private static func tick(at seconds: Double) -> Int {
        let ticks: Double = seconds * 1e6 / Double(microsecondsPerQuarter) * Double(ticksPerQuarter)
        return Int(exactly: min(max(ticks, 0), Double(longestDelta)).rounded()) ?? 0
    }

    private static func chunk(_ kind: String, _ data: [UInt8]) -> [UInt8] {
        Array(kind.utf8) + number(data.count, bytes: 4) + data
    }

    private static func number(_ value: Int, bytes count: Int) -> [UInt8] {
        (0..<count).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }

    private static func variableNumber(_ value: Int) -> [UInt8] {
        let leading: [UInt8] = value < 0x80 ? [] : variableNumber(value >> 7).map { $0 | 0x80 }
        return leading + [UInt8(value & 0x7F)]
    }
}
