import WhistleKit
import WhistleSystem

extension Context {
    /// Says what learning came to, and fails if a file did.
    func conclude(_ report: SongReport, json: some Encodable, record: PipeRecord) throws {
        for file in report.warnings { console.warn("\(file.path): \(file.reason)") }
        if !console.wantsJSON {
            let known: Set<FilePath> = Set(report.known.map(\.path))
            console.noteEach(report.skipped.filter { !known.contains($0.path) }, as: "skipped", console.note(skipped:))
            for file in report.failed { console.note(failed: file) }
            console.noteEach(report.missing, as: "missing") { console.note("\("missing", .yellow) \($0.path)") }
            if report.added + report.updated + report.known.count + report.missing.count == 0 {
                console.note(
                    "No music was found. `whistle songs add` takes audio, and `whistle tunes add` written tunes.")
            }
        }
        try console.present(json, records: [record], saying: Text(report.summary))
        if !report.missing.isEmpty {
            console.hint("Missing songs still match. `whistle songs remove PATH` forgets them.")
        }
        if report.added + report.updated > report.moved {
            let isAnyWaiting: Bool =
                (try? member().page(of: .unsolved, after: nil, limit: 1))?.whistles.isEmpty == false
            console.hint(
                isAnyWaiting
                    ? "`whistle identify --unsolved` looks for the whistles that still wait for a name."
                    : "Now run `whistle identify`, and hum one of them.")
        }
        if !report.failed.isEmpty { throw Exit.failure }
    }
}

extension SongReport {
    fileprivate var summary: String {
        let counts: KeyValuePairs<String, Int> = [
            "updated": updated - moved, "moved": moved, "known already": known.count, "missing": missing.count,
            "failed": failed.count,
        ]
        let rest: [String] = counts.filter { $0.value > 0 }.map { "; \($1.grouped) \($0)" }
        return "Learnt \(added.counting("new song"))\(rest.joined())."
    }
}
