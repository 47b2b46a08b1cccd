import WhistleCore
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// The written tunes of a store, as its owner adds and removes them.
package struct TuneLibrary: Sendable {
    let store: Store

    /// Adds the tunes in files, folders and archives, and the built-in book if asked. A bad tune costs only itself.
    ///
    /// `charset` is that of text which declares none.
    package func add(
        from paths: [FilePath], starter: Bool, charset: Charset? = nil, progress: (Progress) -> Void
    ) throws -> TuneReport {
        var importer: TuneImporter = try TuneImporter(store: store)
        let walk: FolderWalk = FolderWalk(paths, store: store.path)
        importer.report.skipped = walk.skipped
        importer.report.failed = walk.failed
        if starter { try importer.add(.starter, origin: nil) }
        for (done, found) in walk.files.enumerated() {
            let origin: FilePath = found.path.canonical
            for file in FileContents(of: found.path, wasNamed: found.wasNamed, charset: charset) {
                try importer.add(
                    file, origin: FilePath(bytes: origin.bytes + file.path.bytes[found.path.bytes.count...]))
                progress(Progress(done: done, total: walk.files.count))
            }
        }
        return try importer.finish()
    }

    /// Adds the tunes in one open file or archive, such as an upload, from its start.
    package func add(_ file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        var importer: TuneImporter = try TuneImporter(store: store)
        try file.seek(to: 0)
        for found in FileContents(of: name, file: file, wasNamed: true, charset: charset) {
            try importer.add(found, origin: found.path)
        }
        return try importer.finish()
    }

    /// Removes the tunes with these ids and those that came from these files, folders and archives: all, or none.
    package func remove(_ ids: [Tune.ID], from paths: [FilePath]) throws -> [Tune] {
        let origins: TuneOrigins? = paths.isEmpty ? nil : try store.read(TuneOrigins.init)
        let placed: [Tune.ID] = try paths.flatMap { try origins.map(TunePlace($0, in: store).tunes) ?? [] }
        return try store.write { database in
            let tunes: [Tune] = try (ids + placed).withoutRepeats.map(database.existingTune)
            for tune in tunes { try database.delete(tune) }
            return tunes
        }
    }
}
