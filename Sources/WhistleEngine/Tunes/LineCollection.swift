/// The searchable lines of one kind: the outlines of them all, and a way to the whole lines of a few.
struct LineCollection: Sendable {
    /// Lines of different kinds fit a query differently well, so they compete for separate places on the shortlist.
    enum Kind: Sendable {
        case tune, recording, decoy
    }

    /// Steps in a pack that is made here. Each pack is scanned on one core.
    private static let packLength: Int = 1 << 17

    let kind: Kind
    private var stored: [PackSource] = []
    private var packs: [OutlinePack] = []
    private var held: [Int64: [Line]] = [:]
    private var readIndexes: MelodyLibrary.IndexReading?

    init(_ kind: Kind) {
        self.kind = kind
    }

    /// Tunes whose lines stay where they are stored until a search wants them.
    init(stored: [PackSource], readIndexes: @escaping MelodyLibrary.IndexReading) {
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
