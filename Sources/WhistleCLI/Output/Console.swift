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

    /// Prints a result that is a table for a terminal, or there a hint if it has no rows.
    func present(
        _ json: some Encodable, records: @autoclosure () -> [PipeRecord], columns: [Table.Column],
        rows: @autoclosure () -> [[Text]], ifEmpty advice: String
    ) throws {
        try present(json, records: records()) { width in
            let rows: [[Text]] = rows()
            if rows.isEmpty { hint(advice) }
            return Table.lines(columns, rows, width: width)
        }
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
        let error = WhistleError(forCommandLine: cause)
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

    // What a job over many files or whistles says about single ones.

    /// A collection holds thousands of files that are of no use, and a terminal has no room for them.
    private static let mostShown: Int = 20

    func note(skipped file: PassedOver) { note(Text("skipped \(file.path): \(file.reason)", .dim)) }

    func note(failed file: PassedOver) { note("\("failed", .red) \(file.path): \(file.reason)") }

    func note(failed whistle: FailedWhistle) { note("\("failed", .red) whistle \(whistle.id): \(whistle.reason)") }

    /// Tells of each item; on a terminal, of the first few and of how many more there are.
    func noteEach<Item>(_ items: [Item], as word: String, _ tell: (Item) -> Void) {
        let shown: Int = File.standardError.isTerminal ? Self.mostShown : .max
        for item in items.prefix(shown) { tell(item) }
        guard items.count > shown else { return }
        note(Text("and \((items.count - shown).grouped) more \(word); --json lists them all", .dim))
    }

    // What several commands print.

    /// Prints a new whistle, and what the store can say about it.
    func announce(_ recorded: Recorded, by member: any Member) throws {
        let whistle: Whistle = recorded.whistle
        for warning in recorded.warnings { warn(warning) }
        try present(
            whistle, records: [[whistle.id]], saying: "Saved whistle \(whistle.id, .bold) (\(whistle.brief)).")
        // The whistle is safe, so nothing may fail now. Only a person waits for a search of any number of tunes.
        guard let hints = try? member.hints(for: whistle.id, isQuick: !File.standardError.isTerminal) else { return }
        if let match = hints.match {
            note("That sounds like \(match.fullTitle, .green)\(match.fullTitle.fullStop)")
        }
        if let other = hints.soundalikes.first {
            note("Whistle \(other, .bold) sounds like the same tune, and is not solved yet.")
        }
    }

    func pointToNextPage(_ cursor: String?) {
        guard let cursor, !wantsJSON else { return }
        note(lines: [Text("For the next page, add: --after \(cursor)", .dim)])
    }

    /// Prints a script or a page as it is, or as one member of a JSON object.
    func print(document: String, key: String) throws {
        try wantsJSON ? print(json: [key: document]) : print(fragment: Array(document.utf8))
    }

    func warn(ifLoopback link: String) {
        guard ServerAddress(stored: link).isLoopback else { return }
        warn(
            "this link works only on this computer. Other devices need an address that they can reach, from `invite --url`."
        )
    }

    func warn(ifUnencrypted address: ServerAddress) {
        guard !address.isEncrypted, !address.isLoopback else { return }
        warn("\(address) is plain HTTP, so others on the network can read your token and all that you send")
    }

    func present(played id: Identifier<some Any>) throws { try present(["played": id], records: []) { _ in [] } }
}
