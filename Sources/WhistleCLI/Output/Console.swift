import WhistleKit
import WhistleSystem

/// One line for a pipe. Nil is an empty field.
typealias PipeRecord = [(any CustomStringConvertible)?]

/// The one place that chooses between JSON, a terminal and a pipe. Results go to stdout, and all else to stderr.
struct Console {
    enum Mode {
        case json
        case terminal
        case pipe
    }

    /// The width where no terminal tells one, and the most that prose is given.
    private static let usualWidth: Int = 80

    let mode: Mode
    private let allowsColor: Bool

    init(wantsJSON: Bool, environment: Environment) {
        mode = wantsJSON ? .json : File.standardOutput.isTerminal ? .terminal : .pipe
        allowsColor = environment["NO_COLOR"] == nil && environment["TERM"] != "dumb"
    }

    var wantsJSON: Bool { mode == .json }

    var width: Int { File.standardOutput.terminalWidth ?? Self.usualWidth }

    /// Prints a command's result in the one form that is wanted; the other two are never computed.
    ///
    /// - Parameters:
    ///   - json: The document for `--json`.
    ///   - records: The rows for a pipe.
    ///   - lines: The layout for a terminal of the given width.
    /// - Throws: The error of a failed write, such as a closed pipe.
    func present(
        _ json: @autoclosure () -> some Encodable, records: @autoclosure () -> [PipeRecord],
        lines: (Int) -> [Text]
    ) throws {
        switch mode {
        case .json: try print(json: json())
        case .pipe: try print(records: records())
        case .terminal: try print(lines(width))
        }
    }

    /// Prints a result that a sentence says, for a terminal.
    func present(
        _ json: @autoclosure () -> some Encodable, records: @autoclosure () -> [PipeRecord],
        saying text: Text
    ) throws {
        try present(json(), records: records()) { text.wrapped(to: $0) }
    }

    func print(json: some Encodable) throws { try File.standardOutput.write(json.jsonLine()) }

    /// Part of a JSON document that is too long to hold in memory.
    func print(fragment: [UInt8]) throws { try File.standardOutput.write(fragment) }

    func print(_ lines: [Text]) throws {
        let inColor: Bool = allowsColor && mode == .terminal
        try File.standardOutput.write(lines.map { $0.trimmed.rendered(inColor: inColor) + "\n" }.joined())
    }

    /// One record a line, tab-separated, with tab, newline and backslash escaped and null empty.
    func print(records: [PipeRecord]) throws {
        var output: [UInt8] = []
        for record in records {
            for (index, field) in record.enumerated() {
                if index > 0 { output.append(UInt8(ascii: "\t")) }
                output += (field?.description ?? "").escaped.utf8
            }
            output.append(UInt8(ascii: "\n"))
        }
        try File.standardOutput.write(output)
    }

    /// Says something beside the result. It never fails: the terminal may be gone while there is still work to save.
    func note(_ text: Text) { note(lines: File.standardError.terminalWidth.map(text.wrapped) ?? [text]) }

    func note(lines: [Text]) { noteUnfinished(lines.map { styled($0.trimmed) + "\n" }.joined()) }

    /// What to try next, for a person only.
    func hint(_ text: String) {
        if mode == .terminal { note(Text(text, .dim)) }
    }

    func warn(_ text: String) { note("\("warning:", .yellow) \(text)") }

    /// A warning that ends in a command, which stays on one line so that it can be copied.
    func warn(_ text: String, command: String) { note(lines: ["\("warning:", .yellow) \(text)", "  \(command)"]) }

    /// The cause on one line, and what to do on the next.
    func complain(_ cause: any Error) {
        let error: WhistleError = WhistleError(forCommandLine: cause)
        note(lines: ["\("whistle:", .red) \(error.message)"] + (error.remedy.map { [Text($0)] } ?? []))
    }

    /// Asks on stderr, leaving the cursor after the question.
    func ask(_ question: Text) { noteUnfinished(styled(question)) }

    /// Replaces the terminal's last line, for a meter or a progress bar; nil clears it.
    func status(_ text: Text?, cursorAt column: Int? = nil) {
        guard File.standardError.isTerminal else { return }
        let limit: Int = (File.standardError.terminalWidth ?? Self.usualWidth) - 1
        noteUnfinished("\r" + (text.map { styled($0.truncated(to: limit)) } ?? "") + "\u{1B}[K")
        if let column { noteUnfinished("\u{1B}[\(column + 1)G") }
    }

    /// Runs `body` while the terminal marks what is pasted, so that a line break in it is not taken for Enter.
    func markingPastes<Result, Failure>(_ body: () throws(Failure) -> Result) throws(Failure) -> Result {
        guard File.standardError.isTerminal else { return try body() }
        noteUnfinished("\u{1B}[?2004h")
        defer { noteUnfinished("\u{1B}[?2004l") }
        return try body()
    }

    private func styled(_ text: Text) -> String { text.rendered(inColor: allowsColor && File.standardError.isTerminal) }

    private func noteUnfinished(_ text: String) { try? File.standardError.write(text) }
}
