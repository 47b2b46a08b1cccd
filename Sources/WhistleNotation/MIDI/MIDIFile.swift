/// The header and tracks of a Standard MIDI File.
struct MIDIFile {
    /// What a tick is.
    enum Division {
        case ticksPerQuarter(Double)
        /// SMPTE timing, in which tempo events have no effect.
        case ticksPerSecond(Double)
    }

    /// The bytes of one track.
    struct Chunk {
        let events: ArraySlice<UInt8>
        /// Where the track says that it ends.
        let statedEnd: Int
    }

    /// Whether each track is a piece of its own (format 2), rather than a part of one.
    private(set) var hasIndependentTracks: Bool
    private(set) var division: Division
    private(set) var chunks: [Chunk] = []
    /// Whether the header counts more tracks than there are.
    private(set) var lacksTracks: Bool = false

    /// The header counts tracks in 16 bits.
    private static let trackLimit: Int = 0xFFFF

    /// Nil when `bytes` are not MIDI.
    init?(_ bytes: ArraySlice<UInt8>) throws(NotationError) {
        guard let content = Self.unwrapped(bytes) else { return nil }
        var scanner = MIDIScanner(rest: content.dropFirst(4))
        let length: Int = try scanner.number(bytes: 4)
        guard length >= 6 else { throw .damagedMIDI(offset: scanner.offset - 4) }
        var header = MIDIScanner(rest: try scanner.bytes(length))
        hasIndependentTracks = try header.number(bytes: 2) == 2
        let trackCount: Int = try header.number(bytes: 2)
        division = try Self.division(from: &header)
        findTracks(in: scanner.rest, expecting: trackCount)
        lacksTracks = chunks.count < trackCount
    }

    /// Whether a file that opens so may be MIDI.
    static func starts(_ opening: [UInt8]) -> Bool {
        unwrapped(opening[...]) != nil || opening.dropFirst(8).starts(withText: "RMID")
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

    private static func division(from header: inout MIDIScanner) throws(NotationError) -> Division {
        let value: Int = try header.number(bytes: 2)
        let isSMPTE: Bool = value >= 0x8000
        let ticks = Double(isSMPTE ? value & 0xFF : value)
        guard ticks > 0 else { throw .damagedMIDI(offset: header.offset - 2) }
        guard isSMPTE else { return .ticksPerQuarter(ticks) }
        let frames: Int = 0x100 - value >> 8
        return .ticksPerSecond(ticks * (frames == 29 ? 29.97 : Double(frames)))
    }

    /// Real files get both the count of tracks and their lengths wrong. A track whose length does not lead to its end
    /// runs to the next one.
    private mutating func findTracks(in bytes: ArraySlice<UInt8>, expecting count: Int) {
        var rest: ArraySlice<UInt8> = bytes
        while chunks.count < Self.trackLimit, let start = rest.firstIndex(ofText: "MTrk") {
            // What follows the last track may be another file, joined on.
            if chunks.count >= max(count, 1) && start != rest.startIndex { return }
            var scanner = MIDIScanner(rest: rest[start...].dropFirst(4))
            guard let length = try? scanner.number(bytes: 4) else { return }
            rest = scanner.rest
            let stated: ArraySlice<UInt8> = rest.prefix(length)
            let isLengthRight: Bool = stated.count == length && stated.suffix(3) == [0xFF, 0x2F, 0]
            let end: Int = isLengthRight ? stated.endIndex : rest.firstIndex(ofText: "MTrk") ?? rest.endIndex
            chunks.append(Chunk(events: rest[..<end], statedEnd: rest.startIndex + length))
            rest = rest[end...]
        }
    }
}

/// Reads the numbers of a MIDI file from a run of its bytes, and throws rather than pass the end.
struct MIDIScanner {
    private(set) var rest: ArraySlice<UInt8>

    /// The place in the file.
    var offset: Int { rest.startIndex }

    mutating func byte() throws(NotationError) -> UInt8 {
        guard let byte = rest.popFirst() else { throw .truncatedMIDI }
        return byte
    }

    /// A data byte. Values over 127, which some programs write for loud notes, count as 127.
    mutating func data() throws(NotationError) -> Int {
        Int(min(try byte(), 127))
    }

    mutating func bytes(_ count: Int) throws(NotationError) -> ArraySlice<UInt8> {
        guard count <= rest.count else { throw .truncatedMIDI }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }

    /// A big-endian number of up to four bytes.
    mutating func number(bytes count: Int) throws(NotationError) -> Int {
        try bytes(count).reduce(0) { $0 << 8 | Int($1) }
    }

    /// A number in up to four groups of seven bits.
    mutating func variableNumber() throws(NotationError) -> Int {
        var number: Int = 0
        for _ in 0..<4 {
            let group: UInt8 = try byte()
            number = number << 7 | Int(group & 0x7F)
            if group < 0x80 { return number }
        }
        throw .damagedMIDI(offset: offset - 1)
    }

    /// A length and that many bytes.
    mutating func block() throws(NotationError) -> ArraySlice<UInt8> {
        try bytes(variableNumber())
    }
}
