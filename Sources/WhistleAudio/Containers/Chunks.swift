/// How a format made of named chunks writes them.
private struct ChunkStyle {
    /// Where the first chunk is.
    var first: Int = 12
    var nameWidth: Int = 4
    var sizeWidth: Int = 4
    var order: ByteReader.Order = .little
    var alignment: Int = 2
    var sizeIncludesHeader: Bool = false
    var soundName: String = "data"

    var headerWidth: Int { nameWidth + sizeWidth }

    init(_ container: Container, isBigEndian: Bool) {
        switch container {
        case .aiff:
            order = .big
            soundName = "SSND"
        case .caf:
            first = 8
            sizeWidth = 8
            order = .big
            alignment = 1
        case .dsdiff:
            first = 16
            sizeWidth = 8
            order = .big
            soundName = "DSD "
        case .wave64:
            first = 40
            nameWidth = 16
            sizeWidth = 8
            alignment = 8
            sizeIncludesHeader = true
        default: order = isBigEndian ? .big : .little
        }
    }
}

/// The number in a header that says how many bytes of sound there are.
struct LengthField {
    /// Programs that write to a pipe put 0 or a huge number here. The least of those is SoX's, in an AIFF.
    static let leastPlaceholder: Int = 0x7F00_0000

    let offset: Int
    let width: Int
    let order: ByteReader.Order
    /// Where the bytes that it counts begin.
    var origin: Int
}

extension Layout {
    /// Checks the length of the sound in a WAV, AIFF, CAF, Wave64 or AU file, and mends it if it was never filled in.
    mutating func walkChunks(_ bytes: ByteReader, from start: Int) {
        streams = [Splice([.range(start..<bytes.size)])]
        isBigEndianWAV = bytes.has("RIFX", at: start)
        let style = ChunkStyle(container, isBigEndian: isBigEndianWAV)
        guard let field = findSound(bytes, from: start), max(field.origin, field.offset + field.width) <= bytes.size
        else {
            return note(.cutShort)
        }
        let declared: Int = bytes.number(field.width, at: field.offset, field.order)
        let end: Int = field.origin + declared
        if end > bytes.size {
            if declared < LengthField.leastPlaceholder { note(.cutShort) }
        } else if holdsNoSound(bytes, from: end, style: style) {
            return
        } else if declared > style.headerWidth {
            note(.staleHeader)
            addSound(from: end, to: bytes.size)
        }
        let length: Int = min(bytes.size - field.origin, field.width == 4 ? Int(UInt32.max) : .max)
        let digits: [UInt8] = (0..<field.width).map { UInt8(truncatingIfNeeded: length >> (8 * $0)) }
        let mended: Splice.Piece = .bytes(field.order == .little ? digits : digits.reversed())
        streams = [Splice([.range(start..<field.offset), mended, .range(field.offset + field.width..<bytes.size)])]
    }

    /// Checks that the chunks of an AVI file, inside its lists too, follow one another to its end.
    mutating func walkAVIChunks(_ bytes: ByteReader, from start: Int) {
        let style = ChunkStyle(.avi, isBigEndian: false)
        let end: Int = start + 8 + bytes.number(4, at: start + 4, .little)
        guard end <= bytes.size else { return note(.cutShort) }
        var offset: Int = start
        while offset + style.headerWidth <= end, bytes.step() {
            guard isChunk(bytes, at: offset, style: style) else { return note(.corrupt) }
            let isList: Bool = offset == start || bytes.has("LIST", at: offset)
            offset += style.headerWidth + (isList ? 4 : (bytes.number(4, at: offset + 4, .little) + 1) / 2 * 2)
        }
    }

    /// Where the tag begins that a WAV or an AIFF holds in a chunk, before or after its sound.
    func findID3Chunk(_ bytes: ByteReader, from start: Int) -> Int? {
        guard container == .wav || container == .aiff else { return nil }
        let style = ChunkStyle(container, isBigEndian: isBigEndianWAV)
        var offset: Int = start + style.first
        while isChunk(bytes, at: offset, style: style), bytes.step() {
            if bytes.text(4, at: offset).uppercased() == "ID3 " { return offset + style.headerWidth }
            offset += style.headerWidth + (bytes.number(4, at: offset + 4, style.order) + 1) / 2 * 2
        }
        return nil
    }

    /// Notes which bytes the header calls sound.
    mutating func findSound(_ bytes: ByteReader, from start: Int) -> LengthField? {
        guard let field = findLength(bytes, from: start) else { return nil }
        let length: Int = bytes.number(field.width, at: field.offset, field.order)
        addSound(from: field.origin, to: length > 0 ? field.origin + length : bytes.size)
        return field
    }

    private mutating func findLength(_ bytes: ByteReader, from start: Int) -> LengthField? {
        let style = ChunkStyle(container, isBigEndian: isBigEndianWAV)
        if container == .au {
            let origin: Int = start + max(24, bytes.number(4, at: start + 4))
            return LengthField(offset: start + 8, width: 4, order: .big, origin: origin)
        }
        var offset: Int = start + style.first
        var longLength: Int?
        while offset + style.headerWidth <= bytes.size, bytes.step() {
            let body: Int = offset + style.headerWidth
            let field = LengthField(
                offset: offset + style.nameWidth, width: style.sizeWidth, order: style.order,
                origin: style.sizeIncludesHeader ? offset : body)
            switch bytes.text(4, at: offset) {
            case style.soundName:
                return longLength.map { LengthField(offset: $0, width: 8, order: .little, origin: body) } ?? field
            case "ds64": longLength = body + 8
            case "bext": dateTag = bytes.text(10, at: body + 320) + " " + bytes.text(8, at: body + 330)
            default: break
            }
            offset = max(body, field.origin + bytes.number(field.width, at: field.offset, field.order))
            let padding: Int = (style.alignment - (offset - start) % style.alignment) % style.alignment
            // Some programs leave out the byte that pads a chunk of odd length.
            let lacksPadding: Bool = style.alignment == 2 && isChunk(bytes, at: offset, style: style)
            if !lacksPadding { offset += padding }
        }
        return nil
    }

    /// Whether only chunks, tags or a little padding follow `offset`.
    private func holdsNoSound(_ bytes: ByteReader, from offset: Int, style: ChunkStyle, depth: Int = 1) -> Bool {
        // Some recorders fill the last sector of the card. That is at most 32 ms of telephone sound.
        if bytes.size - offset < 512 { return true }
        return (offset..<offset + style.alignment).contains { next in
            if bytes.endOfTag(at: next) != nil { return true }
            // Samples can pass for one chunk by chance, but not for one that ends the file or leads to another.
            let after: Int =
                next + (style.sizeIncludesHeader ? 0 : style.headerWidth)
                + bytes.number(style.sizeWidth, at: next + style.nameWidth, style.order)
            guard isChunk(bytes, at: next, style: style), !bytes.has("RIFF", at: next) else { return false }
            return depth == 0 || holdsNoSound(bytes, from: after, style: style, depth: depth - 1)
        }
    }

    private func isChunk(_ bytes: ByteReader, at offset: Int, style: ChunkStyle) -> Bool {
        (0..<4).allSatisfy { (0x20..<0x7F).contains(bytes[offset + $0]) }
            && bytes.number(style.sizeWidth, at: offset + style.nameWidth, style.order) <= bytes.size - offset
    }
}
