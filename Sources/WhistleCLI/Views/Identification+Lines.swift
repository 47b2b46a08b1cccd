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

    func lines(width: Int) -> [Text] {
        let rows: [[Text]] = matches.flatMap { match -> [[Text]] in
            [[Text(match.score.percent), Text(match.origin, .dim), Text(match.at.clock), Text(match.fullTitle)]]
                + match.aliases.prefix(Self.mostAliases).map { other -> [Text] in
                    ["", Text(other.origin, .dim), Text(other.at.clock, .dim), Text("also \(other.title)", .dim)]
                }
        }
        let columns: [Table.Column] = [
            .init("SCORE", .number), .init("FROM", .whole), .init("AT", .number), .init("SONG"),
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
        return (others ?? []).filter { titles.insert($0.title.foldedLetters).inserted }
    }

    fileprivate var origin: String {
        songID.map { "song \($0)" } ?? tuneID.map { "tune \($0)" } ?? whistleID.map { "whistle \($0)" } ?? ""
    }
}
