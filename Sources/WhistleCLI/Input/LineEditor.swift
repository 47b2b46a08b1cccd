import WhistleKit
import WhistleSystem

/// Reads one line from the terminal, with the usual keys for moving about in it. A long line scrolls sideways.
struct LineEditor {
    private let question: Text
    private let console: Console
    private var before: String = ""
    private var after: String = ""
    private var isInPaste: Bool = false

    static func readLine(asking question: Text, on console: Console) throws(Prompt.Departure) -> String {
        var editor = LineEditor(question: "\(question) ", console: console)
        // The terminal leaves the next line to whoever prints on it, however this ends.
        let endLine: @Sendable () -> Void = { console.note(lines: [""]) }
        return try File.standardInput.withoutEcho(keyByKey: true) { () throws(Prompt.Departure) in
            try Interrupts.cleaningUp(with: endLine) { () throws(Prompt.Departure) in try editor.edit() }
        }
    }

    private mutating func edit() throws(Prompt.Departure) -> String {
        console.ask(question)
        while true {
            switch try Key.next() {
            case .pasteStart: isInPaste = true
            case .pasteEnd: isInPaste = false
            case .enter where isInPaste: before += " "
            case .enter: return before + after
            case .text(let text):
                before += text
                // Plain typing needs only an echo.
                if after.isEmpty, before.utf8.count < room {
                    console.ask(Text(text))
                    continue
                }
            case .left: if let last = before.popLast() { after.insert(last, at: after.startIndex) }
            case .right: if !after.isEmpty { before.append(after.removeFirst()) }
            case .home:
                after = before + after
                before = ""
            case .end:
                before += after
                after = ""
            case .backspace: _ = before.popLast()
            case .endOfInput where before.isEmpty && after.isEmpty: throw .endOfInput
            case .delete, .endOfInput: after = String(after.dropFirst())
            case .eraseWord: before = String(before.reversed().drop { $0 == " " }.drop { $0 != " " }.reversed())
            case .eraseToStart: before = ""
            case .eraseToEnd: after = ""
            case .other: continue
            }
            redraw()
        }
    }

    /// The columns that are left for the answer.
    private var room: Int { max(console.width - question.width - 1, 10) }

    private func redraw() {
        var left: Substring = before.suffix(room)
        while Text(String(left)).width > room { left.removeFirst() }
        let shown: Text = "\(question)\(left)"
        console.status("\(shown)\(after.prefix(room))", cursorAt: shown.width)
    }
}

/// Questions to the person at the terminal.
struct Prompt {
    /// Why no answer came.
    enum Departure: Error, Equatable {
        /// Inside `Interrupts.catching`; elsewhere a signal ends the program.
        case signal(Interrupts.Signal)
        /// Ctrl-D, or a terminal that has gone.
        case endOfInput
    }

    let console: Console

    /// Asks, and returns the line that is typed, trimmed.
    func ask(_ question: Text) throws(Departure) -> String {
        try LineEditor.readLine(asking: question, on: console).trimmed
    }

    /// Asks until `check` takes the answer, and says what was wrong with each that it refuses.
    func ask<Answer>(_ question: Text, until check: (String) throws -> Answer) throws(Departure) -> Answer {
        while true {
            let answer: String = try ask(question)
            do { return try check(answer) } catch {
                console.note(Text(WhistleError(forCommandLine: error).description, .yellow))
            }
        }
    }

    func agrees(to question: Text) -> Bool { ["y", "yes"].contains((try? ask("\(question) [y/N]"))?.lowercased()) }

    /// Returns if the person says yes, and throws `refusal` otherwise.
    func confirm(_ question: Text, otherwise refusal: String) throws(WhistleError) {
        guard agrees(to: question) else { throw WhistleError(.cancelled, refusal) }
    }
}
