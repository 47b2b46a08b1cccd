import WhistleSystem

/// The first lines that a helper program wrote to its standard error.
struct Complaints {
    private static let mostLines: Int = 16

    private(set) var lines: [String] = []

    mutating func add(_ line: String) {
        if lines.count < Self.mostLines { lines.append(line) }
    }

    /// Why the program failed, in its own words if it had any.
    func cause(of exit: ChildProcess.Exit) -> String {
        // The ALSA library's traces come before the program's own plain message.
        if let line = lines.first(where: { !$0.hasPrefix("ALSA lib") }) ?? lines.first {
            // SoX starts each line with its own path.
            return String(line.first == "/" ? line.drop { $0 != " " }.dropFirst() : line[...]).asCause
        }
        switch exit {
        case .code(let code): return "it ended with status \(code)"
        case .signal(let number): return "it was ended by signal \(number)"
        }
    }
}
