import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

/// What a check of the store found.
package struct CheckReport: Sendable, Encodable {
    package let ok: Bool
    package let whistles: Int
    package let recordings: Int
    package let problems: [String]
}

/// What a store's owner does to keep it whole.
package struct Upkeep: Sendable {
    let file: StoreFile

    var store: Store { file.store }

    /// Writes a consistent copy of the whole store, private whistles too, and returns its size in bytes.
    package func backUp(to target: FilePath, replacing: Bool) throws -> Int {
        let original: FileStatus? = try? FileSystem.status(of: store.path)
        guard original?.size ?? 0 > 0 || !FileSystem.exists(target) else {
            throw WhistleError(
                .notFound, "there is no store at \(store.path), so \(target) was not replaced by an empty one")
        }
        return try OutputFiles(sparing: store.path).stage(
            target, replacing: replacing, permissions: original.map { $0.permissions | 0o600 }
        ) { copy in
            try store.copy(to: copy)
            return try copy.status().size
        }
    }

    /// Verifies the database, every reference and every recording's hash, private whistles too. It changes nothing.
    package func check(progress: (Progress) -> Void) throws -> CheckReport {
        var problems: [String] = []
        func attempt<Result: Sendable>(_ query: (Database) throws -> Result) throws -> Result? {
            do {
                return try store.read(query)
            } catch let error as WhistleError where error.code == .storeDamaged {
                problems.append(error.message)
                return nil
            }
        }
        let found: [[String]?] = [
            try attempt { try $0.structuralDamage() }, try attempt { try $0.brokenReferences() },
            try attempt { try $0.inconsistencies() },
        ]
        problems += found.flatMap { $0 ?? [] }
        if (try? store.isSearchWhole()) == false { problems.append("the search index is damaged") }
        problems += try attempt { try $0.damagedAnalyses().problems } ?? []
        do {
            problems += try file.songLibrary.problems()
        } catch let error as WhistleError where error.code == .storeDamaged {
            problems.append(error.message)
        }
        let whistles: Int? = try attempt { try $0.whistleCount() }
        let recordings: [AudioID] = try attempt { try $0.allAudioIDs() } ?? []
        for (index, id) in recordings.enumerated() {
            if try !store.isWhole(id) {
                let owners: [String] = try attempt { try $0.whistleIDs(using: id) }?.map { "whistle \($0)" } ?? []
                problems.append("the recording of \(owners.isEmpty ? "a whistle" : owners.listed()) is damaged")
            }
            progress(Progress(done: index + 1, total: recordings.count))
        }
        return CheckReport(
            ok: problems.isEmpty, whistles: whistles ?? 0, recordings: recordings.count,
            problems: problems.withoutRepeats)
    }
}
