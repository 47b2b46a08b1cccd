import WhistleSystem

/// What `check` found.
package struct CheckReport: Sendable, JSONRepresentable {
    package var whistles: Int = 0
    package var recordings: Int = 0
    package var problems: [String] = []

    package var json: JSON {
        .object(["ok": problems.isEmpty, "whistles": whistles, "recordings": recordings, "problems": problems])
    }
}

extension Whistler {
    /// Writes a consistent copy of the whole store, private whistles too, and returns its size in bytes.
    package func backUp(to target: FilePath, replacing: Bool) throws -> Int {
        let original: FileStatus? = try? FileSystem.status(of: store.path)
        guard original?.size ?? 0 > 0 || !FileSystem.exists(target) else {
            throw WhistleError(
                .notFound, "there is no store at \(store.path), so \(target) was not replaced by an empty one")
        }
        return try stage(target, replacing: replacing, permissions: original.map { $0.permissions | 0o600 }) {
            file, path in
            try store.copy(to: path)
            return try file.status().size
        }
    }

    /// Verifies the database, every reference and every recording's hash, private whistles too. It changes nothing.
    package func checkStore(progress: (Progress) -> Void) throws -> CheckReport {
        var report: CheckReport = CheckReport()
        func attempt<Result: Sendable>(_ query: (Database) throws -> Result) throws -> Result? {
            do {
                return try store.read(query)
            } catch let error as WhistleError where error.code == .storeDamaged {
                report.problems.append(error.message)
                return nil
            }
        }
        let problems: [[String]?] = [
            try attempt { try $0.structuralDamage() }, try attempt { try $0.brokenReferences() },
            try attempt { try $0.inconsistencies() },
        ]
        report.problems += problems.flatMap { $0 ?? [] }
        if (try? store.isSearchWhole()) == false { report.problems.append("the search index is damaged") }
        let whistles: Int? = try attempt { try $0.whistleCount() }
        let recordings: [AudioID] = try attempt { try $0.allAudioIDs() } ?? []
        for (index, id) in recordings.enumerated() {
            if try !store.isWhole(id) {
                let owners: [String] = try attempt { try $0.whistleIDs(using: id) }?.map { "whistle \($0)" } ?? []
                report.problems.append("the recording of \(owners.isEmpty ? "a whistle" : owners.listed()) is damaged")
            }
            progress(Progress(done: index + 1, total: recordings.count))
        }
        return CheckReport(
            whistles: whistles ?? 0, recordings: recordings.count, problems: report.problems.withoutRepeats)
    }
}
