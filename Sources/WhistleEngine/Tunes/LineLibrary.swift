import WhistleModel

/// The lines of written tunes and of whistles, ready to be searched.
///
/// Of stored tunes it holds only the packed outlines, and reads the indexes of the few that a search wants.
package struct LineLibrary: Sendable {
    /// Lends the bytes of `TuneIndex.encode` for each of some tunes, which are in order, unless the tune has gone.
    package typealias IndexReading = @Sendable ([Int64], (Int64, UnsafeRawBufferPointer) -> Void) throws -> Void

    private(set) var tunes: LineCollection
    private(set) var whistles: LineCollection = LineCollection(.whistle)

    package init() {
        tunes = LineCollection(.tune)
    }

    /// A library of stored tunes. `readIndexes` is called on the thread that identifies.
    package init(packs: [PackSource], readIndexes: @escaping IndexReading) {
        tunes = LineCollection(stored: packs, readIndexes: readIndexes)
    }

    package var isEmpty: Bool { tunes.isEmpty && whistles.isEmpty }

    /// Adds the bytes of `TuneIndex.encode`. Damaged bytes are passed over.
    package mutating func add(tune: Tune.ID, index: UnsafeRawBufferPointer) {
        tunes.add(tune.rawValue, lines: IndexFormat.decode(index) ?? [])
    }

    /// Adds the bytes of `Melody.encoded`. Damaged bytes are passed over.
    package mutating func add(whistle: Whistle.ID, melody: UnsafeRawBufferPointer) {
        whistles.add(whistle.rawValue, lines: IndexFormat.decode(melody) ?? [])
    }
}

/// The searchable lines of one kind: the outlines of them all, and a way to the whole lines of a few.
struct LineCollection: Sendable {
    /// Lines of different kinds fit a query differently well, so they compete for separate places on the shortlist.
    enum Kind: Int, Sendable {
        case tune, whistle, decoy
    }

    /// Steps in a pack that is made here. Each pack is scanned on one core.
    private static let packLength: Int = 1 << 17

    let kind: Kind
    private var stored: [PackSource] = []
    private var packs: [OutlinePack] = []
    private var held: [Int64: [Line]] = [:]
    private var readIndexes: LineLibrary.IndexReading?

    init(_ kind: Kind) {
        self.kind = kind
    }

    /// Tunes whose lines stay where they are stored until a search wants them.
    init(stored: [PackSource], readIndexes: @escaping LineLibrary.IndexReading) {
        kind = .tune
        self.stored = stored.filter { $0.lineCount > 0 }
        self.readIndexes = readIndexes
    }

    var sources: [PackSource] { stored + packs.map(PackSource.init) }
    var isEmpty: Bool { stored.isEmpty && packs.isEmpty }
    var lineCount: Int { sources.reduce(0) { $0 + $1.lineCount } }
    var stepCount: Int { sources.reduce(0) { $0 + $1.stepCount } }

    mutating func add(_ owner: Int64, lines: [Line]) {
        guard !lines.isEmpty, held[owner] == nil else { return }
        if packs.last.map({ $0.steps.count >= Self.packLength }) ?? true { packs.append(OutlinePack()) }
        packs[packs.count - 1].add(owner, lines: lines)
        held[owner] = lines
    }

    /// A collection of only some owners' lines.
    func keeping(_ owners: Set<Int64>) throws -> LineCollection {
        try lines(of: owners).sorted { $0.key < $1.key }.reduce(into: LineCollection(kind)) {
            $0.add($1.key, lines: $1.value)
        }
    }

    /// The lines of those owners that are still there.
    func lines(of owners: Set<Int64>) throws -> [Int64: [Line]] {
        var lines: [Int64: [Line]] = Dictionary(minimumCapacity: owners.count)
        for owner in owners {
            lines[owner] = held[owner]
        }
        let unread: [Int64] = owners.filter { lines[$0] == nil }.sorted()
        if !unread.isEmpty { try readIndexes?(unread) { lines[$0] = IndexFormat.decode($1) } }
        return lines
    }
}
