// The events of a track that are not notes.
extension MIDITrack {
    static let drumChannel: Int = 9

    mutating func readMeta(_ kind: UInt8, _ data: ArraySlice<UInt8>, at tick: Double) {
        switch kind {
        case 0x01 where data.starts(withText: "@"):
            hasKaraokeTag = true
            if data.starts(withText: "@T") { karaokeTitle = karaokeTitle ?? data.dropFirst(2) }
        case _ where data.trimmed.isEmpty && kind != 0x51:
            break
        case 0x01 where textTicks.count < NotationLimit.notes.maximum:
            textTicks.append(tick)
        case 0x03:
            name = name ?? data
        case 0x05 where lyricTicks.count < NotationLimit.notes.maximum:
            lyricTicks.append(tick)
        case 0x51 where data.count == 3 && tempos.count <= NotationLimit.signs.maximum:
            let microseconds: Double = data.reduce(0) { $0 * 256 + Double($1) }
            guard microseconds > 0 else { return }
            if tempos.last?.tick == tick { tempos.removeLast() }
            tempos.append(TempoChange(tick: tick, microsecondsPerQuarter: microseconds))
        default:
            break
        }
    }

    /// A system-exclusive message starts with its maker and the number of a device.
    mutating func readExclusive(_ data: ArraySlice<UInt8>) {
        let message: [UInt8] = Array(data.dropFirst(2).prefix(6))
        if data.first == 0x43 && message.starts(with: [0x4C, 0, 0, 0x7E]) { hasXGReset = true }
        guard data.first == 0x41, message.count == 6, message.starts(with: [0x42, 0x12, 0x40]) else { return }
        if message[3...4] == [0, 0x7F] { hasGSReset = true }
        let makesRhythmPart: Bool = message[3] >> 4 == 1 && message[4] == 0x15 && message[5] != 0
        guard makesRhythmPart else { return }
        // Roland counts the tenth channel first.
        let part: Int = Int(message[3] & 0x0F)
        drumChannels.insert(part == 0 ? Self.drumChannel : part <= Self.drumChannel ? part - 1 : part)
    }
}

extension [MIDITrack.Choice] {
    /// Real tracks choose a few times. Further choices are passed over, so that they cannot fill the memory.
    private static let limit: Int = 1_000

    mutating func choose(_ value: Int, at tick: Double) {
        if last?.tick == tick { removeLast() }
        if last?.value != value && count < Self.limit { append(MIDITrack.Choice(tick: tick, value: value)) }
    }
}
