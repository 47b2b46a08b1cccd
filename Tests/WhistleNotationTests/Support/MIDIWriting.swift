/// One event of a track: the ticks since the one before, and its bytes.
func event(_ delta: Int, _ bytes: [UInt8]) -> [UInt8] {
    variableNumber(delta) + bytes
}

func meta(_ kind: UInt8, _ data: [UInt8], after delta: Int = 0) -> [UInt8] {
    event(delta, [0xFF, kind] + variableNumber(data.count) + data)
}

func trackName(_ name: String) -> [UInt8] {
    meta(0x03, Array(name.utf8))
}

func tempo(microseconds: Int, after delta: Int = 0) -> [UInt8] {
    meta(0x51, bigEndian(microseconds, bytes: 3), after: delta)
}

/// Notes one after another, each `ticks` long.
func notes(_ pitches: [UInt8], channel: UInt8 = 0, ticks: Int = 100) -> [UInt8] {
    pitches.flatMap { event(0, [0x90 | channel, $0, 80]) + event(ticks, [0x80 | channel, $0, 0]) }
}

/// Notes that may overlap, on the first channel.
func overlapping(_ notes: [(pitch: UInt8, start: Int, end: Int)]) -> [UInt8] {
    let releases = notes.map { (tick: $0.end, bytes: [0x80, $0.pitch, 0]) }
    let strikes = notes.map { (tick: $0.start, bytes: [0x90, $0.pitch, 80]) }
    let events = (releases + strikes).sorted { $0.tick < $1.tick }
    return zip([0] + events.map(\.tick), events).flatMap { event($1.tick - $0, $1.bytes) }
}

/// A file in which, by default, 100 ticks last half a second.
func midi(_ tracks: [[UInt8]], format: Int = 1, division: Int = 100) -> [UInt8] {
    chunk("MThd", [format, tracks.count, division].flatMap { bigEndian($0, bytes: 2) })
        + tracks.flatMap { chunk("MTrk", $0 + meta(0x2F, [])) }
}

func chunk(_ kind: String, _ data: [UInt8]) -> [UInt8] {
    Array(kind.utf8) + bigEndian(data.count, bytes: 4) + data
}

func bigEndian(_ value: Int, bytes: Int) -> [UInt8] {
    (0..<bytes).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}

private func variableNumber(_ value: Int) -> [UInt8] {
    (value < 0x80 ? [] : variableNumber(value >> 7).map { $0 | 0x80 }) + [UInt8(value & 0x7F)]
}
