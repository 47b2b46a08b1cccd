/// The frames that one run of an encoder wrote. MP3 files that were joined hold several.
private struct Run {
    /// An ID3 tag of padding alone. Without a tag, libsndfile looks for a Mac's resource fork in the current folder.
    private static let emptyTag: Splice.Piece = .bytes(
        "ID3".utf8 + [3, 0, 0, 0, 0, 0, 16] + repeatElement(0, count: 16))

    let first: MPEGFrame
    var summary: (range: Range<Int>, count: Int)?
    var ranges: [Range<Int>] = []
    var count: Int = 0

    mutating func add(_ range: Range<Int>) {
        count += 1
        if let last = ranges.last, last.upperBound == range.lowerBound {
            ranges[ranges.count - 1] = last.lowerBound..<range.upperBound
        } else {
            ranges.append(range)
        }
    }

    /// The frames under a summary that is true, since libsndfile reads only as many as it expects.
    var stream: Splice {
        let frames: [Splice.Piece] = ranges.map { .range($0) }
        // Some encoders count the summary's own frame.
        if let summary, (count...count + 1).contains(summary.count) {
            return Splice([Self.emptyTag, .range(summary.range)] + frames)
        }
        return Splice([Self.emptyTag, .bytes(first.summary(announcing: count))] + frames)
    }
}

extension Layout {
    /// Splits an MP3 file into streams that libsndfile reads to their ends.
    mutating func walkMPEGFrames(_ bytes: ByteReader, from start: Int) throws {
        var runs: [Run] = []
        var pieces: Int = 0
        try walkFrames(bytes, from: start) { (frame: MPEGFrame, offset: Int) in
            let range: Range<Int> = offset..<offset + frame.length
            let continuesRun: Bool = runs.last?.ranges.last?.upperBound == offset
            if !continuesRun || runs.last?.first.signature != frame.signature { pieces += 1 }
            guard pieces <= Self.mostPieces else { throw AudioError.tooManyParts }
            if let count = frame.announcedCount(bytes, at: offset) {
                return runs.append(Run(first: frame, summary: (range, count)))
            }
            if runs.last?.first.signature != frame.signature { runs.append(Run(first: frame)) }
            runs[runs.count - 1].add(range)
        }
        if runs.contains(where: { $0.summary?.count ?? 0 > $0.count + 1 }) { note(.cutShort) }
        if runs.first?.first.layer == 2 { ending = "mp2" }
        // The summary, and the encoder's delay and padding, take up to four frames that give no sound.
        promisedDuration -= runs.reduce(0) { $0 + 4 * $1.first.duration }
        streams = runs.filter { $0.count > 0 }.map(\.stream)
    }
}
