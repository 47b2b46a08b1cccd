import Synchronization
import WhistleEngine
import WhistleModel
import WhistleStore

/// The packed outlines of a store's tunes, which its connections share. A server reads each from the file once.
final class OutlineCache: Sendable {
    /// What a library is wanted for.
    enum Use {
        case searches
        /// One quick search, which has no tunes if they fill more than so many packs.
        case hint(mostPacks: Int)
    }

    /// So many packs take about a millisecond to load, and can be counted exactly.
    private static let fewPacks: Int = 4

    private let packs: Mutex<[TunePack: OutlinePack]> = Mutex([:])

    /// The store's tunes as they are now, ready to be searched.
    func library(in file: StoreFile, for use: Use) throws -> LineLibrary {
        let store: Store = file.store
        var wanted: [TunePack] = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        if case .hint(let mostPacks) = use, wanted.count > mostPacks { return LineLibrary() }
        // One pack is quickly made in memory. More, as after an upgrade, are worth storing if the store is free.
        if wanted.count(where: { $0.stamp == nil }) > 1 {
            try? file.impatientStore.packTunes()
            wanted = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        }
        let sources: [PackSource] =
            switch use {
            case .hint where wanted.count > Self.fewPacks: passingSources(of: wanted, in: store)
            default: try keptSources(of: wanted, in: store)
            }
        return LineLibrary(packs: sources) { tunes, body in
            try store.read { _ = try $0.forEachWholeIndex(of: tunes.map { Tune.ID($0) }, body) }
        }
    }

    private func keptSources(of wanted: [TunePack], in store: Store) throws -> [PackSource] {
        let known: [TunePack: OutlinePack] = packs.withLock { $0 }
        let outlines: [OutlinePack] = try wanted.map { try known[$0] ?? store.outlines(of: $0) }
        packs.withLock { $0 = Dictionary(uniqueKeysWithValues: zip(wanted, outlines).filter { $0.0.stamp != nil }) }
        return outlines.map(PackSource.init)
    }

    private func passingSources(of wanted: [TunePack], in store: Store) -> [PackSource] {
        let known: [TunePack: OutlinePack] = packs.withLock { $0 }
        return wanted.map { pack in
            known[pack].map(PackSource.init)
                ?? PackSource(tunes: Int(TunePack.size), bytes: pack.byteCount) { try? store.outlines(of: pack) }
        }
    }
}

extension Store {
    fileprivate func outlines(of pack: TunePack) throws -> OutlinePack {
        try read { try $0.contents(of: pack, as: OutlinePack.init(encoded:)) ?? $0.packedOutlines(of: pack).outlines }
    }
}

/// The index of a tune that had none stored, or none that could be used.
typealias ComputedIndex = (tune: Tune.ID, index: Analysis)
typealias PackedOutlines = (outlines: OutlinePack, computed: [ComputedIndex])

extension Database {
    /// Lends `body` the index of each tune, computing those that are missing, damaged or of an older method.
    ///
    /// - Returns: The ones that it computed.
    @discardableResult
    func forEachWholeIndex(
        of tunes: [Tune.ID], _ body: (Int64, UnsafeRawBufferPointer) -> Void
    ) throws -> [ComputedIndex] {
        var missing: Set<Tune.ID> = Set(tunes)
        try forEachIndex(of: tunes, method: MelodyMethod.indexing) { tune, index in
            guard TuneIndex.isWhole(index) else { return }
            missing.remove(tune)
            body(tune.rawValue, index)
        }
        return try tunes.filter(missing.contains).compactMap { tune in
            guard let index = try score(of: tune).map(Analysis.init) else { return nil }
            index.data?.withUnsafeBytes { body(tune.rawValue, $0) }
            return (tune, index)
        }
    }

    /// The outlines of a pack's tunes, and the indexes that had to be computed for them.
    func packedOutlines(of pack: TunePack) throws -> PackedOutlines {
        var outlines = OutlinePack()
        let computed: [ComputedIndex] = try forEachWholeIndex(of: tunes(in: pack)) {
            outlines.add($0, index: $1)
        }
        return (outlines, computed)
    }
}

extension Store {
    /// Stores the packs that are missing, each in a transaction of its own, with any indexes that their tunes lack.
    func packTunes() throws {
        for pack in try read({ try $0.tunePacks(method: MelodyMethod.indexing) }) where pack.stamp == nil {
            try write { database in
                var packed: PackedOutlines = try database.packedOutlines(of: pack)
                for (tune, index) in packed.computed { try database.setIndex(index, of: tune) }
                // Computed ones come last, and a check expects the order of the stored indexes.
                if !packed.computed.isEmpty { packed = try database.packedOutlines(of: pack) }
                try database.setContents(
                    Analysis(method: MelodyMethod.indexing, data: packed.outlines.encoded), of: pack)
            }
            yield()
        }
    }
}
