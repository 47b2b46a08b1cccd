import Synchronization
import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore

/// The packed outlines of a store's tunes, which its connections share. A server reads each from the file once.
final class OutlineCache: Sendable {
    private let packs: Mutex<[TunePack: OutlinePack]> = Mutex([:])

    /// The store's tunes as they are now, ready to be searched; none if they fill more than `mostPacks`.
    func library(in file: StoreFile, mostPacks: Int) throws -> MelodyLibrary {
        let store: Store = file.store
        var wanted: [TunePack] = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        guard wanted.count <= mostPacks else { return MelodyLibrary() }
        // One pack is quickly made in memory. More, as after an upgrade, are worth storing if the store is free.
        if wanted.count(where: { $0.stamp == nil }) > 1 {
            try? file.reconnected(patience: .milliseconds(200)).store.packTunes()
            wanted = try store.read { try $0.tunePacks(method: MelodyMethod.indexing) }
        }
        let known: [TunePack: OutlinePack] = packs.withLock { $0 }
        let outlines: [OutlinePack] = try wanted.map { pack in
            try known[pack]
                ?? store.read {
                    try $0.contents(of: pack, as: OutlinePack.init(encoded:)) ?? $0.packedOutlines(of: pack).outlines
                }
        }
        packs.withLock { $0 = Dictionary(uniqueKeysWithValues: zip(wanted, outlines).filter { $0.0.stamp != nil }) }
        return MelodyLibrary(packs: outlines) { tunes, body in
            try store.read { _ = try $0.forEachWholeIndex(of: tunes.map { Tune.ID($0) }, body) }
        }
    }
}
