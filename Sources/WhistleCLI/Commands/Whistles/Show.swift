import WhistleKit

/// One whistle in full, for a terminal.
struct WhistleCard {
    let detail: WhistleDetail
    let curve: PitchCurve?

    func lines(width: Int) -> [Text] {
        let blocks: [[Text]] = [heading(width), comments(width), sound(width), solution(width), suggestions(width)]
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private var whistle: Whistle { detail.whistle }

    private func heading(_ width: Int) -> [Text] {
        let title: [Text?] = [
            Text("Whistle \(whistle.id)", .bold), Text(whistle.genre, .cyan), "by \(whistle.author)",
            Text(whistle.created.relative), whistle.isPrivate ? Text("private", .yellow) : nil,
        ]
        let facts: [String?] = [
            whistle.duration.clock, whistle.source.map { (detail.folder.map { $0 + "/" } ?? "") + $0 },
            whistle.recorded.map { "recorded \($0.localText)" },
            whistle.version > 1 ? "version \(whistle.version)" : nil,
        ]
        return title.compactMap { $0 }.joined(by: " · ").wrapped(to: width)
            + Text(facts.compactMap { $0 }.joined(separator: " · "), .dim).wrapped(to: width)
    }

    private func comments(_ width: Int) -> [Text] {
        guard !whistle.comments.isEmpty else { return [] }
        return whistle.comments.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }
            .flatMap { Text(String($0)).wrapped(to: width) }
    }

    private func sound(_ width: Int) -> [Text] {
        let opening: String = curve?.firstNotes.joined(separator: " ") ?? ""
        return Chart.melody(curve?.pitches ?? [], width: width) + Chart.waveform(detail.waveform, width: width)
            + (opening.isEmpty ? [] : Text(opening).hanging(from: Text("Opens: ", .dim), width: width))
    }

    private func solution(_ width: Int) -> [Text] {
        guard let solution = whistle.solution else { return [] }
        let text: Text = "\(solution.title, .bold), named by \(solution.author)"
        return text.hanging(from: Text("Solved: ", .green), width: width)
    }

    private func suggestions(_ width: Int) -> [Text] {
        guard let longest = detail.conversation.map(\.id.description.count).max() else {
            return whistle.solution == nil ? [Text("No suggestions yet.", .dim)] : []
        }
        return [Text("Suggestions", .bold)]
            + detail.conversation.flatMap { suggestion -> [Text] in
                let isAccepted: Bool = suggestion.id == whistle.solution?.suggestionID
                let mark: Text = isAccepted ? Text("✓", .green) : suggestion.isRejected ? Text("✗", .red) : " "
                let author: String = (suggestion.isRemark ? "comment by " : "") + suggestion.author
                let label: Text =
                    "\(mark) \(Text.spaces(longest - suggestion.id.description.count))\(suggestion.id, .bold)  "
                let text: Text = "\(suggestion.text)  \("\(author), \(suggestion.created.relative)", .dim)"
                return text.hanging(from: label, width: width)
            }
    }
}

enum Show: Command {
    static let declaration: Declaration = Declaration(
        name: "show", summary: "Show a whistle, its melody and its suggestions", operands: [.whistle],
        examples: ["show 12"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let id: Whistle.ID = try arguments.id()
        let member: any Member = try context.member()
        let detail: WhistleDetail = try member.detail(of: id)
        try context.console.present(
            detail.whistle.adding([
                "suggestions": detail.suggestions, "remarks": detail.remarks, "folder": detail.folder,
            ]),
            records: [WhistleListing.record(of: detail.whistle)]
                + detail.conversation.map(Self.record(of:))
        ) { WhistleCard(detail: detail, curve: try? member.curve(of: id)).lines(width: $0) }
        guard detail.whistle.solution == nil else { return }
        let mayAccept: Bool =
            try member.person.isNamed(detail.whistle.author) && !detail.suggestions.allSatisfy(\.isRejected)
        context.console.hint(
            "`whistle play \(id)` plays it; "
                + (mayAccept ? "`whistle solve \(id) SID` accepts a suggestion." : "`whistle suggest \(id)` names it."))
    }

    private static func record(of said: Suggestion) -> PipeRecord {
        let record: PipeRecord = [said.id, said.created, said.author, said.text]
        return said.isRemark ? record + ["remark"] : said.isRejected ? record + ["rejected"] : record
    }
}
