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
        var offset: Int = start
        var badPages: Int = 0
        while offset < bytes.size, badPages < Self.mostBadPages, bytes.step() {
            let page: OggPage? = OggPage(bytes, at: offset)
            guard let page, page.isIntact(bytes) else {
                if let page {
                    note(page.end > bytes.size ? .cutShort : .corrupt)
                    badPages += 1
                }
                // What follows the last page of a finished stream is a tag or padding, unless more pages come.
                if links.last?.last.endsStream != true { note(bytes.size - offset < 4 ? .cutShort : .corrupt) }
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
                links[links.count - 1].add(page)
            } else {
                if hasGap { note(.corrupt) }
                isInterleaved = true
            }
            offset = page.end
            followsBeginning = page.beginsStream
        }
        guard let first = links.first else { throw damage.map { .damaged($0.cause) } ?? .notAudio }
        // Messengers never mark the last page of their Opus voice notes.
        if links.contains(where: { !$0.last.endsStream && $0.codec != .opus }) { note(.cutShort) }
        if first.codec == .opus, !isInterleaved { ending = "opus" }
        promisedDuration = links.reduce(0) { $0 + $1.leastDuration }
        if !isInterleaved, links.allSatisfy({ $0.codec == .vorbis || $0.codec == .opus }) {
            streams = links.map { Splice([.range($0.start..<$0.last.end)]) }
        }
    }
}
