/// A box of an MP4, 3GP or QuickTime file.
private struct Box {
    let name: String
    let body: Int
    /// Past the end of the file if the box is cut short.
    let end: Int
}

extension ByteReader {
    /// A two-hour film in fragments of a tenth of a second has fewer boxes side by side.
    private static let mostBoxes: Int = 200_000

    fileprivate func boxes(from start: Int, to end: Int) -> [Box] {
        var boxes: [Box] = []
        var offset: Int = start
        while offset + 8 <= min(end, size), boxes.count < Self.mostBoxes, step() {
            let short: Int = number(4, at: offset)
            let header: Int = short == 1 ? 16 : 8
            let length: Int = short == 1 ? number(8, at: offset + 8) : short == 0 ? end - offset : short
            guard length >= header else { break }
            boxes.append(Box(name: text(4, at: offset + 4), body: offset + header, end: offset + length))
            offset += length
        }
        return boxes
    }

    /// The first box down the path of `names` from `parent`.
    fileprivate func box(_ names: String..., in parent: Box) -> Box? {
        names.reduce(parent) { (box: Box?, name: String) in
            box.flatMap { boxes(from: $0.body, to: $0.end).first { $0.name == name } }
        }
    }

    /// The ticks in a second and in all, from a movie's or a medium's header.
    fileprivate func clock(_ header: Box) -> (rate: Double, ticks: Double) {
        let width: Int = self[header.body] == 1 ? 8 : 4
        let rate: Int = header.body + 4 + 2 * width
        return (Double(max(1, number(4, at: rate))), ticks(width, at: rate + 4))
    }

    /// A duration, or 0 where all bits are set to say that it is unknown.
    fileprivate func ticks(_ width: Int, at offset: Int) -> Double {
        number(4, at: offset) == 0xFFFF_FFFF ? 0 : Double(number(width, at: offset))
    }
}

extension Layout {
    /// Finds the first sound track of an MP4, 3GP or QuickTime file, and checks that the file is all there.
    mutating func walkBoxes(_ bytes: ByteReader, from start: Int) throws(AudioError) {
        let boxes: [Box] = bytes.boxes(from: start, to: bytes.size)
        let holdsMedia: (Box) -> Bool = { ["moov", "mdat", "moof"].contains($0.name) }
        let endsInsideMedia: Bool = boxes.contains { $0.end > bytes.size && holdsMedia($0) }
        if endsInsideMedia || boxes.last?.name == "moof" { note(.cutShort) }
        guard let movie = boxes.first(where: { $0.name == "moov" }), movie.end <= bytes.size else {
            // HEIC and AVIF pictures are made of the same boxes.
            if boxes.contains(where: { $0.name == "meta" }) { throw .notAudio }
            throw .damaged("its index is missing, as when a recording or a copy did not finish")
        }
        let tracks: [Box] = bytes.boxes(from: movie.body, to: movie.end).filter { $0.name == "trak" }
        let kinds: [String?] = tracks.map { bytes.box("mdia", "hdlr", in: $0).map { bytes.text(4, at: $0.body + 8) } }
        guard let sound = kinds.firstIndex(of: "soun").map({ tracks[$0] }) else {
            throw kinds.isEmpty || kinds.contains(nil) ? .damaged("its index cannot be read") : .notAudio
        }
        // Fragments after one that cannot be found are lost.
        if boxes.contains(where: { $0.name == "moof" }), let last = boxes.last, last.end != bytes.size {
            note(.corrupt)
        }

        let codec: String? = bytes.box("mdia", "minf", "stbl", "stsd", in: sound).map {
            bytes.text(4, at: $0.body + 12)
        }
        // FairPlay, Common Encryption and Audible.
        if ["drms", "enca", "aavd"].contains(codec) { throw .protected }
        for box in boxes where box.name == "mdat" { addSound(from: box.body, to: box.end) }
        holdsAMR = codec == "samr" || codec == "sawb"
        promisedDuration = Self.duration(of: sound, in: movie, bytes)
        // Android's voice recorders call their M4A files 3GP inside.
        if bytes.has("3g", at: start + 8), holdsAMR || kinds.contains("vide") {
            ending = "3gp"
        } else if kinds.contains("vide") {
            ending = bytes.has("qt", at: start + 8) || !bytes.has("ftyp", at: start + 4) ? "mov" : "mp4"
        }
    }

    /// The length of the track's sound, or of what is left of it after trimming.
    private static func duration(of track: Box, in movie: Box, _ bytes: ByteReader) -> Double {
        guard let medium = bytes.box("mdia", "mdhd", in: track).map(bytes.clock),
            let movieClock = bytes.box("mvhd", in: movie).map(bytes.clock), let header = bytes.box("tkhd", in: track)
        else { return 0 }
        let width: Int = bytes[header.body] == 1 ? 8 : 4
        let edited: Double = bytes.ticks(width, at: header.body + 12 + 2 * width) / movieClock.rate
        return min(medium.ticks / medium.rate, edited)
    }

    private static let docType: Int = 0x4282
    /// The file's header, the segment, its clusters and their groups of blocks: the elements that are entered.
    private static let parents: Set<Int> = [0x1A45_DFA3, 0x1853_8067, 0x1F43_B675, 0xA0]
    /// A block holds a packet, after four bytes of track, time and flags.
    private static let blocks: Set<Int> = [0xA1, 0xA3]

    /// Checks that the elements of a WebM or Matroska file follow one another to its end.
    mutating func walkElements(_ bytes: ByteReader, from start: Int) {
        var offset: Int = start
        while offset < bytes.size, bytes.step() {
            // The zeros before a number's first set bit say how many more bytes it has.
            let nameWidth: Int = UInt8(bytes[offset]).leadingZeroBitCount + 1
            let sizeWidth: Int = UInt8(bytes[offset + nameWidth]).leadingZeroBitCount + 1
            let body: Int = offset + nameWidth + sizeWidth
            guard nameWidth <= 4, sizeWidth <= 8 else { return note(body > bytes.size ? .cutShort : .corrupt) }
            let name: Int = bytes.number(nameWidth, at: offset)
            let unknown: Int = 1 << (7 * sizeWidth) - 1
            let size: Int = (offset + nameWidth..<body).reduce(0) { $0 << 8 | bytes[$1] } & unknown
            if size != unknown, body + size > bytes.size { return note(.cutShort) }
            if name == Self.docType, bytes.has("webm", at: body) { ending = "webm" }
            if Self.blocks.contains(name) { addSound(from: body + 4, to: body + size) }
            offset = Self.parents.contains(name) ? body : body + size
        }
    }
}
