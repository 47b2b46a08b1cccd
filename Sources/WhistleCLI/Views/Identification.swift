import WhistleKit

extension Identification {
    /// The other titles of one melody that a terminal is shown. JSON has them all.
    private static let mostAliases: Int = 3

    /// One row a match, for a pipe. Only the first can be confident.
    var records: [PipeRecord] {
        matches.enumerated().map { index, match in
            [
                match.title, match.score, match.tuneID, match.whistleID, match.at, isConfident && index == 0,
                match.songID,
                match.artist, match.by.map(\.rawValue).joined(separator: ","), match.line,
            ]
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
                Text(match.score.percent), clues, Text(match.origin, .dim), Text(match.at.place), Text(match.fullTitle),
            ]
            let line: [[Text]] = match.line.map { [["", "", "", "", Text("“\($0)”", .cyan)]] } ?? []
            let aliases: [[Text]] = match.aliases.prefix(Self.mostAliases).map { other in
                ["", "", Text(other.origin, .dim), Text(other.at.place, .dim), Text("also \(other.title)", .dim)]
            }
            return [row] + line + aliases
        }
        let columns: [Table.Column] = [
            ("SCORE", .number), ("BY", .whole), ("FROM", .whole), ("AT", .number), ("SONG", .flexible),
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
        return at < 1 ? command : "\(command) --at \(at.place)"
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
