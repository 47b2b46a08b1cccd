import WhistleSignal

/// The rough shape of a melody, which the first stage of matching scans: a byte of pitch for every fifth of a second.
///
/// An octave is 256 levels, so a byte's arithmetic takes no notice of which octave a note is in.
enum Outline {
    /// Eight ticks would nearly halve the scan, but blur the quick notes of pop songs. Five gain nothing.
    static let ticksPerStep: Int = 6
    static let levelsPerSemitone: Float = 256 / 12

    /// Appends the mean pitch of each step of `line`.
    static func append(_ line: Line, to steps: inout [UInt8]) {
        var sum: Int = 0
        var filled: Int = 0
        for run in line.runs {
            var left: Int = run.ticks
            while left > 0 {
                let taken: Int = min(left, ticksPerStep - filled)
                sum += taken * Int(run.pitch)
                filled += taken
                left -= taken
                guard filled == ticksPerStep else { break }
                steps.append(level(of: Float(sum) / Float(ticksPerStep) / Line.stepsPerSemitone))
                sum = 0
                filled = 0
            }
        }
        if filled > 0 { steps.append(level(of: Float(sum) / Float(filled) / Line.stepsPerSemitone)) }
    }

    /// The byte for a pitch in semitones.
    @inline(__always)
    static func level(of pitch: Float) -> UInt8 {
        UInt8(truncatingIfNeeded: (pitch * levelsPerSemitone).nearestInteger)
    }
}

/// The outlines of many lines, end to end, as the first stage of matching reads them.
///
///     pack   = lineCount: UInt32, extent…, step…
///     extent = owner: Int64, end: UInt32
///
/// Numbers are little-endian. The lines of one owner are neighbours, in the order of its index.
package struct OutlinePack: Sendable {
    /// Whose a line is, and the step at which the next begins.
    struct Extent: Sendable {
        var owner: Int64
        var end: UInt32
    }

    private(set) var extents: [Extent] = []
    private(set) var steps: [UInt8] = []

    package init() {}

    /// Reads what `encoded` wrote, or gives nil for bytes that are damaged.
    package init?(encoded: UnsafeRawBufferPointer) {
        var reader = IndexReader(encoded)
        guard let count = reader.read(UInt32.self), count <= encoded.count else { return nil }
        extents.reserveCapacity(Int(count))
        var start: UInt32 = 0
        for _ in 0..<count {
            guard let owner = reader.read(Int64.self), let end = reader.read(UInt32.self), end >= start else {
                return nil
            }
            extents.append(Extent(owner: owner, end: end))
            start = end
        }
        guard let rest = reader.take(Int(start)), reader.isAtEnd else { return nil }
        steps = Array(rest)
    }

    /// The bytes to store, about five for each second of melody.
    package var encoded: [UInt8] {
        var bytes: [UInt8] = []
        bytes.append(littleEndian: UInt32(clamping: extents.count))
        for extent in extents {
            bytes.append(littleEndian: extent.owner)
            bytes.append(littleEndian: extent.end)
        }
        return bytes + steps
    }

    /// Adds the lines in the bytes of `TuneIndex.encode`. Damaged bytes are passed over.
    package mutating func add(_ owner: Int64, index: UnsafeRawBufferPointer) {
        add(owner, lines: IndexFormat.decode(index) ?? [])
    }

    mutating func add(_ owner: Int64, lines: [Line]) {
        for line in lines {
            Outline.append(line, to: &steps)
            extents.append(Extent(owner: owner, end: UInt32(clamping: steps.count)))
        }
    }

    /// Where the outline of a line lies among the steps.
    @inline(__always)
    func range(ofLine line: Int) -> Range<Int> {
        (line > 0 ? Int(extents[line - 1].end) : 0)..<Int(extents[line].end)
    }

    /// Which of its owner's lines a line is.
    func number(ofLine line: Int) -> Int {
        extents[..<line].reversed().prefix { $0.owner == extents[line].owner }.count
    }
}

/// Where a scan gets one pack of outlines.
///
/// Fresh memory costs more than a coarse scan does, so a single search of a large store is quickest when it reads each
/// pack as it comes to it, and drops it before the next.
package struct PackSource: Sendable {
    let lineCount: Int
    let stepCount: Int
    /// It may be called on any thread, and gives nil for a pack that has gone.
    let read: @Sendable () -> OutlinePack?

    /// A pack that is in memory.
    package init(_ pack: OutlinePack) {
        lineCount = pack.extents.count
        stepCount = pack.steps.count
        read = { pack }
    }

    /// A pack of about so many tunes and bytes, which is read for each scan.
    package init(tunes: Int, bytes: Int, read: @escaping @Sendable () -> OutlinePack?) {
        lineCount = tunes
        stepCount = bytes
        self.read = read
    }
}
