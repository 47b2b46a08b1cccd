import WhistleKit
import WhistleSystem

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
