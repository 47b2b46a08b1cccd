import WhistleKit
import WhistleSystem

/// The work of `identify --unsolved`.
struct UnsolvedWhistles {
    private typealias Answer = (id: Whistle.ID, title: SongTitle)

    let member: any Member
    let console: Console

    /// Prints what became of each as it comes, or as one JSON document at the end.
    func identify(_ request: IdentifyRequest, suggests: Bool, solves: Bool, asking prompt: Prompt?) throws {
        var results: [JSONObject] = []
        var answers: [Answer] = []
        try ProgressBar.showing("Listening", on: console) { bar in
            let counts: Statistics? = File.standardError.isTerminal ? try member.statistics() : nil
            let total: Int = counts.map { $0.whistles &- $0.solved } ?? 0
            var done: Int = 0
            bar.update(Progress(done: done, total: total))
            try member.identifyUnsolved(request, suggests: suggests) { id, outcome in
                let found: Identified? = try? outcome.get()
                let result: Identification = found?.identification ?? .nothing
                let problem: String? = if case .failure(let error) = outcome { error.message } else { nil }
                bar.clear()
                if console.wantsJSON {
                    results.append(
                        result.adding(["whistleId": id, "suggestion": found?.suggestion, "problem": problem]))
                } else {
                    let verdict: Text = problem.map { Text($0, .dim) } ?? result.verdict
                    let line: Text = "\(verdict) \(found?.suggestion == nil ? "" : "Suggested.")"
                    try console.present(result, records: result.records.prefix(1).map { [id] + $0 }) {
                        line.hanging(from: "Whistle \(id, .bold): ", width: $0)
                    }
                }
                done += 1
                bar.update(Progress(done: done, total: total))
                if solves, let match = result.answer, try maySolve(id, with: match) {
                    answers.append((id, try SongTitle(match.fullTitle, noun: "title")))
                }
            }
        }
        let solved: [Whistle.ID] = try solve(answers, asking: prompt)
        if console.wantsJSON {
            try console.print(json: ["results": results].adding(solves ? ["solved": solved] : [:]))
        } else if solves {
            console.note("Solved \(solved.count.counting("whistle")).")
        }
    }

    /// Whether the whistle is this person's own, and solving it would give no secret away.
    private func maySolve(_ id: Whistle.ID, with match: Match) throws -> Bool {
        guard let whistle = try unsolved(id), try member.person.isNamed(whistle.author) else { return false }
        do {
            _ = try member.deletable([id])
        } catch let error as WhistleError where [.forbidden, .notFound].contains(error.code) {
            // A limited link owns only some of the whistles under its name, and any may have gone meanwhile.
            return false
        }
        return try !whistle.wouldPublishSolution(of: match.whistleID.map { try member.detail(of: $0).whistle })
    }

    /// Solves them, after showing the list and asking if there is a prompt, and returns their ids.
    private func solve(_ answers: [Answer], asking prompt: Prompt?) throws -> [Whistle.ID] {
        if let prompt, !answers.isEmpty {
            let rows: [[Text]] = answers.map { ["\($0.id, .bold)", Text($0.title.text, .green)] }
            console.note(lines: [""] + Table.lines([("ID", .number), ("SONG", .flexible)], rows, width: console.width))
            try prompt.confirm(
                "Solve \(answers.count.counting("whistle")) of yours like this?", otherwise: "Nothing was solved.")
        }
        // One may have been solved in some other way while the question stood.
        return try answers.filter { try unsolved($0.id) != nil }.map { try member.solve($0.id, .name($0.title)).id }
    }

    private func unsolved(_ id: Whistle.ID) throws -> Whistle? {
        do {
            let whistle: Whistle = try member.detail(of: id).whistle
            return whistle.solution == nil ? whistle : nil
        } catch let error as WhistleError where error.code == .notFound {
            return nil
        }
    }
}
