import WhistleKit

extension Identification {
    /// The other titles of one melody that a terminal is shown. JSON has them all.
    private static let mostAliases: Int = 3

    /// One row a match, for a pipe. Only the first can be confident, and only a song's has the last two columns.
    var records: [PipeRecord] {
        matches.enumerated().map { index, match in
            [match.title, match.score, match.tuneID, match.whistleID, match.at, isConfident && index == 0]
                + (match.songID == nil ? [] : [match.songID, match.artist])
        }
    }

    var verdict: Text {
        if let answer { return "That's \(answer.fullTitle, .green)\(answer.fullTitle.fullStop)" }
        return matches.first.map { "Not sure; the closest is \($0.fullTitle, .bold)\($0.fullTitle.fullStop)" }
            ?? "Nothing in the library is like it."
    }

    /// The best so far, in a few words.
    var guess: Text? { answer.map { Text($0.fullTitle, .green) } ?? matches.first.map { "perhaps \($0.fullTitle)" } }

    func lines(width: Int) -> [Text] {
        let rows: [[Text]] = matches.flatMap { match -> [[Text]] in
            let clues = Text(match.by.map(\.rawValue).joined(separator: ", "), .dim)
            let row: [Text] = [
                Text(match.score.percent), clues, Text(match.origin, .dim), Text(match.at.clock), Text(match.fullTitle),
            ]
            let line: [[Text]] = match.line.map { [["", "", "", "", Text("“\($0)”", .cyan)]] } ?? []
            let aliases: [[Text]] = match.aliases.prefix(Self.mostAliases).map { other in
                ["", "", Text(other.origin, .dim), Text(other.at.clock, .dim), Text("also \(other.title)", .dim)]
            }
            return [row] + line + aliases
        }
        let columns: [Table.Column] = [
            .init("SCORE", .number), .init("BY", .whole), .init("FROM", .whole), .init("AT", .number), .init("SONG"),
        ]
        return verdict.wrapped(to: width) + (rows.isEmpty ? [] : [""]) + Table.lines(columns, rows, width: width)
    }
}

extension Match {
    /// The command that plays the place that matched.
    var playCommand: String {
        let command: String =
            songID.map { "songs play \($0)" } ?? tuneID.map { "tunes play \($0)" } ?? whistleID.map { "play \($0)" }
            ?? ""
        return at < 1 ? command : "\(command) --at \(at.rounded(.down).clock)"
    }

    /// The first of its other entries under each other title.
    fileprivate var aliases: [Match] {
        var titles: Set<String> = [title.foldedLetters]
        return others.filter { titles.insert($0.title.foldedLetters).inserted }
    }

    fileprivate var origin: String {
        songID.map { "song \($0)" } ?? tuneID.map { "tune \($0)" } ?? whistleID.map { "whistle \($0)" } ?? ""
    }
}

extension Timeline {
    /// One row a passage, for a pipe: its start and end, then its first match.
    var records: [PipeRecord] {
        passages.map { [$0.start, $0.end] + ($0.identification.records.first ?? []) }
    }

    func lines(width: Int) -> [Text] {
        passages.flatMap { passage in
            passage.identification.verdict.hanging(
                from: "\("\(passage.start.clock)–\(passage.end.clock)" as String, .bold)  ", width: width)
        }
    }
}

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
