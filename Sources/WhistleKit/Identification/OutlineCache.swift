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
    func library(in file: StoreFile, for use: Use) throws -> MelodyLibrary {
        let store: Store = file.store
        var wanted: [TunePack] = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        if case .hint(let mostPacks) = use, wanted.count > mostPacks { return MelodyLibrary() }
        // One pack is quickly made in memory. More, as after an upgrade, are worth storing if the store is free.
        if wanted.count(where: { $0.stamp == nil }) > 1 {
            try? file.reconnected(patience: .milliseconds(200)).store.packTunes()
            wanted = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        }
        let sources: [PackSource] =
            switch use {
            case .hint where wanted.count > Self.fewPacks: passingSources(of: wanted, in: store)
            default: try keptSources(of: wanted, in: store)
            }
        return MelodyLibrary(packs: sources) { tunes, body in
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
