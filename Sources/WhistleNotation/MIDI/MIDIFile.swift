/// The header and tracks of a Standard MIDI File.
struct MIDIFile {
    /// What a tick is.
    enum Division {
        case ticksPerQuarter(Double)
        /// SMPTE timing, in which tempo events have no effect.
        case ticksPerSecond(Double)
    }

    /// Whether each track is a piece of its own (format 2), rather than a part of one.
    private(set) var hasIndependentTracks: Bool
    private(set) var division: Division
    private(set) var tracks: [MIDITrack] = []

    /// The header counts tracks in 16 bits.
    private static let trackLimit: Int = 0xFFFF

    /// Nil when `bytes` are not MIDI.
    init?(_ bytes: [UInt8]) throws(NotationError) {
        guard let content = Self.unwrapped(bytes[...]) else { return nil }
        var reader: MIDIReader = MIDIReader(content.dropFirst(4))
        let length: Int = try reader.number(bytes: 4)
        guard length >= 6 else { throw .damagedMIDI(offset: reader.offset - 4) }
        var header: MIDIReader = MIDIReader(try reader.bytes(length))
        hasIndependentTracks = try header.number(bytes: 2) == 2
        let trackCount: Int = try header.number(bytes: 2)
        division = try Self.division(from: &header)
        try readTracks(from: reader.rest, expecting: trackCount)
    }

    /// The MIDI data, which may lie inside a RIFF file or behind the 128 bytes of a MacBinary header.
    private static func unwrapped(_ bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        if bytes.starts(withText: "MThd") { return bytes }
        if bytes.first == 0 && bytes.dropFirst(128).starts(withText: "MThd") { return bytes.dropFirst(128) }
        guard bytes.starts(withText: "RIFF"), bytes.dropFirst(8).starts(withText: "RMID") else { return nil }
        var rest: ArraySlice<UInt8> = bytes.dropFirst(12)
        while rest.count >= 8 {
            let length: Int = rest.dropFirst(4).prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
            if rest.dropFirst(8).starts(withText: "MThd") { return rest.dropFirst(8).prefix(length) }
            rest = rest.dropFirst(8 + length + length % 2)
        }
        return nil
    }

    private static func division(from header: inout MIDIReader) throws(NotationError) -> Division {
        let value: Int = try header.number(bytes: 2)
        let isSMPTE: Bool = value >= 0x8000
        let ticks: Double = Double(isSMPTE ? value & 0xFF : value)
        guard ticks > 0 else { throw .damagedMIDI(offset: header.offset - 2) }
        guard isSMPTE else { return .ticksPerQuarter(ticks) }
        let frames: Int = 0x100 - value >> 8
        return .ticksPerSecond(ticks * (frames == 29 ? 29.97 : Double(frames)))
    }

    /// Real files get both the count of tracks and their lengths wrong, so a track runs to its end-of-track event
    /// and the next is looked for from there.
    private mutating func readTracks(from bytes: ArraySlice<UInt8>, expecting count: Int) throws(NotationError) {
        var rest: ArraySlice<UInt8> = bytes
        var noteCount: Int = 0
        var tempoCount: Int = 0
        while tracks.count < Self.trackLimit, let start = Self.nextTrack(in: rest) {
            // What follows the last track may be another file, joined on.
            if tracks.count >= max(count, 1) && start != rest.startIndex { return }
            var reader: MIDIReader = MIDIReader(rest[start...].dropFirst(4))
            let length: Int = try reader.number(bytes: 4)
            let track: MIDITrack = try MIDITrackReader.read(from: &reader, length: length)
            noteCount += track.noteCount
            guard noteCount <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
            tempoCount += track.tempos.count
            guard tempoCount <= NotationLimit.signs.maximum else { throw .overLimit(.signs) }
            tracks.append(track)
            rest = reader.rest
        }
        if tracks.count < count && (tracks.isEmpty || rest.first?.scalar == "M") { throw .truncatedMIDI }
    }

    private static func nextTrack(in bytes: ArraySlice<UInt8>) -> Int? {
        bytes.indices.first { bytes[$0].scalar == "M" && bytes[$0...].starts(withText: "MTrk") }
    }
}
