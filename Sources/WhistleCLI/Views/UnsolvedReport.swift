import WhistleKit

/// Prints what became of each unsolved whistle as it comes, or as one JSON document at the end.
struct UnsolvedReport {
    private(set) var count: Int = 0
    private let console: Console
    private var results: [JSONObject] = []

    init(on console: Console) { self.console = console }

    mutating func add(_ outcome: Result<Identified, WhistleError>, for id: Whistle.ID) throws {
        count += 1
        let result: Identification = (try? outcome.get())?.identification ?? .nothing
        let suggestion: Suggestion? = (try? outcome.get())?.suggestion
        var problem: String?
        if case .failure(let error) = outcome { problem = error.message }
        guard !console.wantsJSON else {
            return results.append(result.adding(["whistleId": id, "suggestion": suggestion, "problem": problem]))
        }
        let verdict: Text = problem.map { Text($0, .dim) } ?? result.verdict
        try console.present(result, records: result.records.prefix(1).map { [id] + $0 }) { width in
            [verdict, suggestion == nil ? "" : "Suggested."].joined(by: " ").hanging(
                from: "Whistle \(id, .bold): ", width: width)
        }
    }

    /// `solved` is nil unless solving was asked for.
    func finish(solved: [Whistle.ID]?) throws {
        if console.wantsJSON {
            try console.print(json: ["results": results].adding(solved.map { ["solved": $0] } ?? [:]))
        } else if let solved {
            console.note("Solved \(solved.count.counting("whistle")).")
        }
    }
}
