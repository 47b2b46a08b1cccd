import WhistleKit

/// The help, laid out for a terminal.
struct HelpPage {
    static let tagline: String = "what's that tune? Record a whistle or a hum, and find the song"

    /// A longer term stands on a line of its own.
    private static let longestTerm: Int = 24

    let width: Int

    var overview: [Text] {
        let opening: [Text] =
            Text("whistle: \(Self.tagline).").wrapped(to: width) + ["", "\("Usage:", .bold) whistle COMMAND [OPTIONS]"]
        let commands: [Text] = CommandList.sections.flatMap { section in
            self.section(
                section.title, section.commands.map { ($0.declaration.name, $0.declaration.summary) }, indent: 14)
        }
        return opening + commands + section("Options of every command", Option.global.map { ($0.usage, $0.help) })
            + ["", "`whistle help COMMAND` says more, with examples."]
    }

    func lines(of command: Declaration) -> [Text] {
        let prose: [Text] = Text([command.summary + ".", command.discussion].compactMap { $0 }.joined(separator: " "))
            .wrapped(to: width)
        let examples: [Text] = command.examples.flatMap { Text("whistle \($0)").hanging(from: "  ", width: width) }
        return ["\("Usage:", .bold) \(command.usage)", ""] + prose
            + section("Arguments", command.operands.map { ($0.name, $0.help) })
            + section("Options", command.options.map { ($0.usage, $0.help) })
            + ["", Text(examples.count == 1 ? "Example" : "Examples", .bold)] + examples
    }

    private func section(_ title: String, _ entries: [(term: String, help: String)], indent: Int? = nil) -> [Text] {
        guard !entries.isEmpty else { return [] }
        let column: Int = indent ?? entries.map(\.term.count).filter { $0 <= Self.longestTerm }.max() ?? 0
        return ["", Text(title, .bold)]
            + entries.flatMap { term, help -> [Text] in
                let label: Text = "  \(Text(term, .cyan).padded(to: column))  "
                guard term.count > column else { return Text(help).hanging(from: label, width: width) }
                return [label] + Text(help).hanging(from: .spaces(column + 4), width: width)
            }
    }
}

extension Declaration {
    var json: JSONObject {
        let arguments: [JSONObject] = operands.map { ["name": $0.name, "help": $0.help, "required": $0.isRequired] }
        return [
            "name": name, "summary": summary, "usage": usage, "discussion": discussion, "arguments": arguments,
            "options": options.map(\.json), "examples": examples.map { "whistle " + $0 },
        ]
    }
}

extension Option {
    var json: JSONObject { ["name": flag, "short": letter.map { "-\($0)" }, "value": value, "help": help] }
}
