import WhistleKit
import WhistleSystem

struct Suggest: Command {
    static let declaration: Declaration = Declaration(
        name: "suggest", summary: "Suggest what song a whistle is",
        discussion: "Without TEXT, it shows the whistle and asks on a terminal, and otherwise reads standard input.",
        operands: [.whistle, Operand("TEXT", "Your guess", count: .any)], examples: ["suggest 12 Take Five"])

    private let id: Whistle.ID
    private let text: SongTitle?

    init(_ arguments: Arguments) throws {
        id = try arguments.id()
        text = arguments.words.count > 1 ? try SongTitle(arguments.phrase(from: 1)) : nil
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        let guess: SongTitle =
            try text ?? SongTitle(context.prompt.map { try ask($0, member) } ?? readStandardInput())
        let suggestion: Suggestion = try member.suggest(guess, on: id, key: nil)
        try context.console.present(
            suggestion, records: [[suggestion.id]],
            saying: "Added suggestion \(suggestion.id, .bold) to whistle \(id): \(suggestion.text)")
    }

    private func ask(_ prompt: Prompt, _ member: any Member) throws -> String {
        let detail: WhistleDetail = try member.detail(of: id)
        let card: WhistleCard = WhistleCard(detail: detail, curve: try? member.curve(of: id))
        prompt.console.note(lines: card.lines(width: prompt.console.width) + [""])
        return (try? prompt.ask("What song is it?")) ?? ""
    }

    private func readStandardInput() throws -> String {
        guard let bytes = try File.standardInput.readToEnd(limit: Limits.titleLength * Limits.bytesPerCharacter) else {
            throw Limits.tooMuchText(for: "suggestion", limit: Limits.titleLength)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
