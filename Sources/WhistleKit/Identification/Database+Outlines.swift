import WhistleEngine
import WhistleModel
import WhistleStore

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
