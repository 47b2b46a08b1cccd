/// Reads the numbers of a MIDI file from a run of its bytes, and throws rather than pass the end.
struct MIDIScanner {
    private(set) var rest: ArraySlice<UInt8>

    init(_ bytes: ArraySlice<UInt8>) {
        rest = bytes
    }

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
