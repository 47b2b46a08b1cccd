/// One stream of sound in an Ogg file. A chained file has several, one after the other.
private struct Link {
    enum Codec {
        case vorbis
        case opus
        case flac
        case speex
    }

    let codec: Codec
    let start: Int
    /// How many positions make a second.
    let clockRate: Int
    var last: OggPage
    var positions: ClosedRange<Int>?

    /// Nil unless `page` begins a stream of sound.
    init?(_ bytes: ByteReader, page: OggPage) {
        let body: Int = page.bodyStart
        if bytes.has("\u{1}vorbis", at: body) {
            codec = .vorbis
            clockRate = bytes.number(4, at: body + 12, .little)
        } else if bytes.has("OpusHead", at: body) {
            codec = .opus
            clockRate = 48_000
        } else if bytes.has("\u{7F}FLAC", at: body) {
            codec = .flac
            clockRate = bytes.number(3, at: body + 27) >> 4
        } else if bytes.has("Speex", at: body) {
            codec = .speex
            clockRate = bytes.number(4, at: body + 36, .little)
        } else {
            return nil
        }
        start = page.start
        last = page
    }

    /// From the end of the first page of sound, since a stream need not start at position zero.
    var leastDuration: Double { Double((positions?.count ?? 1) - 1) / Double(max(1, clockRate)) }

    mutating func add(_ page: OggPage) {
        last = page
        guard let position = page.position, position > 0 else { return }
        positions = min(position, positions?.lowerBound ?? position)...position
    }
}

extension Layout {
    /// Each false start of a page costs a checksum of up to 64 kB, so a file made of them is given up on.
    private static let mostBadPages: Int = 2_000

    /// Verifies every page of an Ogg file, and splits a chain into streams, of which libsndfile would read only one.
    mutating func walkPages(_ bytes: ByteReader, from start: Int) throws(AudioError) {
        var links: [Link] = []
        var isInterleaved: Bool = false
        var followsBeginning: Bool = false
        var hasGap: Bool = false
        var mayLackPage: Bool = false
        var offset: Int = start
        var badPages: Int = 0
        let end: Int = bytes.startOfLastTags
        while offset < end, badPages < Self.mostBadPages, bytes.step() {
            let page: OggPage? = OggPage(bytes, at: offset)
            guard let page, page.isIntact(bytes) else {
                if let page {
                    note(page.end > bytes.size ? .cutShort : .corrupt)
                    badPages += 1
                }
                // Stray bytes cost nothing if the stream has ended, or its next page follows.
                if links.last?.last.endsStream != true { mayLackPage = true }
                hasGap = true
                offset += 1
                while offset < bytes.size, bytes[offset] != 0x4F { offset += 1 }
                continue
            }
            if page.beginsStream, let link = Link(bytes, page: page) {
                // Streams that begin together are alternative tracks, of which the first counts.
                if followsBeginning, !links.isEmpty { isInterleaved = true } else { links.append(link) }
                guard links.count <= Self.mostPieces else { throw .tooManyParts }
            } else if let previous = links.last?.last, previous.stream == page.stream {
                if page.sequenceNumber > previous.sequenceNumber + 1 { note(.corrupt) }
                mayLackPage = false
                links[links.count - 1].add(page)
                // The pages before the first that has a position hold the headers and tags.
                if links.last?.positions != nil { addSound(from: page.bodyStart, to: page.end) }
            } else {
                if hasGap { note(.corrupt) }
                isInterleaved = true
            }
            offset = page.end
            followsBeginning = page.beginsStream
        }
        if mayLackPage { note(.cutShort) }
        guard let first = links.first else { throw damage.map { .damaged($0.cause) } ?? .notAudio }
        // Messengers never mark the last page of their Opus voice notes, nor do radio stations those before the next song.
        if let last = links.last, !last.last.endsStream, last.codec != .opus { note(.cutShort) }
        if first.codec == .opus, !isInterleaved { ending = "opus" }
        promisedDuration = links.reduce(0) { $0 + $1.leastDuration }
        if !isInterleaved, links.allSatisfy({ $0.codec == .vorbis || $0.codec == .opus }) {
            streams = links.map { Splice([.range($0.start..<$0.last.end)]) }
        }
    }
}

/// A page of an Ogg file.
struct OggPage {
    private static let checksums: [UInt32] = (0..<256).map { (byte: UInt32) in
        (0..<8).reduce(byte << 24) { sum, _ in sum << 1 ^ (sum >> 31 == 0 ? 0 : 0x04C1_1DB7) }
    }

    let start: Int
    let bodyStart: Int
    /// Past the end of the file if the page is cut short.
    let end: Int
    let beginsStream: Bool
    let endsStream: Bool
    /// The samples up to the end of this page; nil if no packet ends on it.
    let position: Int?
    let stream: Int
    let sequenceNumber: Int

    init?(_ bytes: ByteReader, at start: Int) {
        guard bytes[start] == 0x4F, bytes.has("OggS", at: start) else { return nil }
        self.start = start
        bodyStart = start + 27 + bytes[start + 26]
        end = (start + 27..<bodyStart).reduce(bodyStart) { $0 + bytes[$1] }
        beginsStream = bytes[start + 5] & 2 != 0
        endsStream = bytes[start + 5] & 4 != 0
        let granule: Int = bytes.number(8, at: start + 6, .little)
        position = granule < ByteReader.hugeNumber ? granule : nil
        stream = bytes.number(4, at: start + 14, .little)
        sequenceNumber = bytes.number(4, at: start + 18, .little)
    }

    /// Whether the page is whole and agrees with its checksum.
    func isIntact(_ bytes: ByteReader) -> Bool {
        var page: [UInt8] = bytes.bytes(end - start, at: start)
        guard page.count == end - start else { return false }
        page.replaceSubrange(22..<26, with: [0, 0, 0, 0])
        let table: [UInt32] = Self.checksums
        var sum: UInt32 = 0
        for byte in page { sum = sum << 8 ^ table[Int(sum >> 24) ^ Int(byte)] }
        return Int(sum) == bytes.number(4, at: start + 22, .little)
    }
}
