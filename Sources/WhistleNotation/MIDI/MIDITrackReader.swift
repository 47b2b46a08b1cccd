/// Follows the events of one track.
struct MIDITrackReader {
    /// The latest note on one key of one channel.
    private struct Key {
        var part: Int
        var note: Int
        /// Strikes not yet released. A key may be struck again first, and then the last release ends the note.
        var strikes: Int
    }

    private static let drumChannel: Int = 9
    /// The drum banks of General MIDI 2 and Yamaha XG.
    private static let drumBanks: Set<Int> = [120, 127]
    /// General MIDI has unpitched percussion and sound effects from the woodblock on.
    private static let firstUnpitchedProgram: Int = 115

    private var track: MIDITrack = MIDITrack()
    private var tick: Double = 0
    private var keys: [Int: Key] = [:]
    private var channelsInDrumBank: Set<Int> = []
    private var channelsWithUnpitchedProgram: Set<Int> = []

    /// Reads to the end-of-track event, even past `length`. A track without one must be exactly that long.
    static func read(from reader: inout MIDIReader, length: Int) throws(NotationError) -> MIDITrack {
        let end: Int = reader.offset + length
        var state: MIDITrackReader = MIDITrackReader()
        var runningStatus: UInt8?
        while reader.offset < end || (reader.offset > end && !reader.rest.isEmpty) {
            state.tick += Double(try reader.variableNumber())
            guard let next = reader.rest.first else { throw .truncatedMIDI }
            let status: UInt8? = next < 0x80 ? runningStatus : try reader.byte()
            switch status {
            case .some(0xFF):
                let kind: UInt8 = try reader.byte()
                if kind == 0x2F {
                    _ = try? reader.byte()
                    return state.track
                }
                state.readMeta(kind, try reader.block())
            case .some(0xF0), .some(0xF7):
                state.readExclusive(try reader.block())
            case .some(let status) where status < 0xF0:
                runningStatus = status
                try state.readMessage(status, from: &reader)
            case .some(0xF8...0xFE):
                continue  // Clock and keep-alive bytes, recorded from a cable.
            default:
                throw .damagedMIDI(offset: reader.offset)
            }
        }
        return state.track
    }

    private mutating func readMessage(_ status: UInt8, from reader: inout MIDIReader) throws(NotationError) {
        let kind: UInt8 = status >> 4
        let channel: Int = Int(status & 0x0F)
        let first: Int = try reader.data()
        let second: Int = kind == 0xC || kind == 0xD ? 0 : try reader.data()
        switch kind {
        case 0x9 where second > 0: try strike(first, on: channel)
        case 0x8, 0x9: release(first, on: channel)
        case 0xB where first == 0: channelsInDrumBank.set(channel, to: Self.drumBanks.contains(second))
        case 0xC: channelsWithUnpitchedProgram.set(channel, to: first >= Self.firstUnpitchedProgram)
        default: break
        }
    }

    private mutating func strike(_ pitch: Int, on channel: Int) throws(NotationError) {
        guard channel != Self.drumChannel, !channelsInDrumBank.contains(channel),
            !channelsWithUnpitchedProgram.contains(channel)
        else { return }
        track.noteCount += 1
        guard track.noteCount <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }

        let part: Int = track.parts.firstIndex { $0.channel == channel } ?? track.parts.count
        if part == track.parts.count { track.parts.append(MIDITrack.Part(channel: channel)) }
        let earlier: Key? = keys[channel << 7 | pitch]
        if let earlier, track.parts[part].notes[earlier.note].end > tick {
            track.parts[part].notes[earlier.note].end = tick
        }
        keys[channel << 7 | pitch] = Key(
            part: part, note: track.parts[part].notes.count, strikes: (earlier?.strikes ?? 0) + 1)
        track.parts[part].notes.append(WrittenNote(pitch: pitch, start: tick, end: .infinity))
    }

    private mutating func release(_ pitch: Int, on channel: Int) {
        guard let key = keys[channel << 7 | pitch], key.strikes > 0 else { return }
        track.parts[key.part].notes[key.note].end = tick
        keys[channel << 7 | pitch]?.strikes -= 1
    }

    private mutating func readMeta(_ kind: UInt8, _ data: ArraySlice<UInt8>) {
        switch kind {
        case 0x01 where data.starts(withText: "@T"):
            track.karaokeTitle = track.karaokeTitle ?? data.dropFirst(2)
        case 0x03 where !data.trimmed.isEmpty:
            track.name = track.name ?? data
        case 0x05 where track.lyricTicks.count < NotationLimit.notes.maximum:
            track.lyricTicks.append(tick)
        case 0x51 where data.count == 3 && track.tempos.count <= NotationLimit.signs.maximum:
            let microseconds: Double = data.reduce(0) { $0 * 256 + Double($1) }
            guard microseconds > 0 else { return }
            if track.tempos.last?.tick == tick { track.tempos.removeLast() }
            track.tempos.append(MIDITrack.Tempo(tick: tick, microsecondsPerQuarter: microseconds))
        default:
            break
        }
    }

    /// Looks for Roland's "use for rhythm part": 41, a device, 42 12 40, 1n for the part, 15, and a drum map.
    private mutating func readExclusive(_ data: ArraySlice<UInt8>) {
        let message: [UInt8] = Array(data.prefix(8))
        guard message.count == 8, message[0] == 0x41, message[2...4] == [0x42, 0x12, 0x40], message[5] >> 4 == 1,
            message[6] == 0x15, message[7] != 0
        else { return }
        // Roland counts the tenth channel first.
        let part: Int = Int(message[5] & 0x0F)
        track.drumChannels.insert(part == 0 ? Self.drumChannel : part <= Self.drumChannel ? part - 1 : part)
    }
}

extension Set<Int> {
    fileprivate mutating func set(_ member: Int, to isMember: Bool) {
        if isMember { insert(member) } else { remove(member) }
    }
}
