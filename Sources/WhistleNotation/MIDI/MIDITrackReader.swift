/// Follows the events of one track.
struct MIDITrackReader {
    /// The latest note on one key of one channel.
    private struct Key {
        var part: Int
        var note: Int
        /// Strikes not yet released. A key may be struck again first, and then the last release ends the note.
        var strikes: Int
    }

    /// The bytes of the end-of-track event.
    private static let endLength: Int = 4

    private var scanner: MIDIScanner
    private var track: MIDITrack = MIDITrack()
    private var tick: Double = 0
    private var keys: [Int: Key] = [:]

    /// Reads as far as the track makes sense, and notes in it why that is not to its end.
    static func read(_ chunk: MIDIFile.Chunk) throws(NotationError) -> MIDITrack {
        var reader = MIDITrackReader(scanner: MIDIScanner(rest: chunk.events))
        do {
            try reader.readEvents(statedEnd: chunk.statedEnd)
        } catch {
            if case .overLimit = error { throw error }
            let missing: Int = chunk.statedEnd - chunk.events.endIndex
            let isCut: Bool = error == .truncatedMIDI && missing > 0
            reader.track.fault = error == .truncatedMIDI && !isCut ? .damagedMIDI(offset: reader.scanner.offset) : error
            reader.track.isWhole = isCut && missing <= endLength
        }
        return reader.track
    }

    /// Reads to the end-of-track event, even past `statedEnd`. A track without one must end just there.
    private mutating func readEvents(statedEnd: Int) throws(NotationError) {
        var runningStatus: UInt8?
        var runsOver: Bool { scanner.offset > statedEnd && !scanner.rest.isEmpty }
        while scanner.offset < statedEnd || runsOver {
            tick += Double(try scanner.variableNumber())
            guard let next = scanner.rest.first else { throw .truncatedMIDI }
            let status: UInt8? = next < 0x80 ? runningStatus : try scanner.byte()
            switch status {
            case .some(0xFF):
                let kind: UInt8 = try scanner.byte()
                if kind == 0x2F { return }
                track.readMeta(kind, try scanner.block(), at: tick)
            case .some(0xF0), .some(0xF7):
                track.readExclusive(try scanner.block())
            case .some(let status) where status < 0xF0:
                runningStatus = status
                try readMessage(status)
            case .some(0xF8...0xFE):
                continue  // Clock and keep-alive bytes, recorded from a cable.
            default:
                throw .damagedMIDI(offset: scanner.offset)
            }
        }
    }

    private mutating func readMessage(_ status: UInt8) throws(NotationError) {
        let kind: UInt8 = status >> 4
        let channel = Int(status & 0x0F)
        let first: Int = try scanner.data()
        let second: Int = kind == 0xC || kind == 0xD ? 0 : try scanner.data()
        guard channel != MIDITrack.drumChannel else { return }
        switch kind {
        case 0x9 where second > 0: try strike(first, on: channel)
        case 0x8, 0x9: release(first, on: channel)
        case 0xB where first == 0: track.banks[channel, default: []].choose(second, at: tick)
        case 0xC: track.programs[channel, default: []].choose(first, at: tick)
        default: break
        }
    }

    private mutating func strike(_ pitch: Int, on channel: Int) throws(NotationError) {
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
}
