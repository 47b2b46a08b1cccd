import WhistleKit

/// A person's own unsolved whistles that got a confident match, to be solved together.
struct SureAnswers {
    private let member: any Member
    private var answers: [(id: Whistle.ID, title: SongTitle)] = []

    init(of member: any Member) { self.member = member }

    /// Takes the match, unless the whistle is someone else's or solving it would give a secret away.
    mutating func consider(_ match: Match, for id: Whistle.ID) throws {
        guard let whistle = try unsolved(id), try member.person.isNamed(whistle.author) else { return }
        let origin: Whistle? = try match.whistleID.map { try member.detail(of: $0).whistle }
        guard !whistle.wouldPublishSolution(of: origin) else { return }
        answers.append((id, try SongTitle(match.fullTitle, noun: "title")))
    }

    /// Solves them, after showing the list and asking if there is a prompt, and returns their ids.
    func solve(asking prompt: Prompt?) throws -> [Whistle.ID] {
        guard !answers.isEmpty else { return [] }
        if let prompt {
            let rows: [[Text]] = answers.map { ["\($0.id, .bold)", Text($0.title.text, .green)] }
            prompt.console.note(
                lines: [""] + Table.lines([.init("ID", .number), .init("SONG")], rows, width: prompt.console.width))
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
