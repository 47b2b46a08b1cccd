import WhistleKit
import WhistleSystem

/// The programs that a watch runs for each notification: the person's command, and the desktop's notify-send.
/// None of them can stop the watch, by failing or by hanging.
struct Reactions {
    /// How long a command may hold up the next notification. It then goes on in the background.
    private static let patience: Duration = .milliseconds(300)
    /// How many programs may be running before the watch waits for the oldest.
    private static let backlog: Int = 16
    /// How long it waits for that one before it ends it.
    private static let backlogPatience: Duration = .seconds(10)

    let command: String?
    let environment: Environment
    let console: Console
    private(set) var running: [(process: ChildProcess, isCommand: Bool)] = []

    mutating func start(for notice: Notice) {
        while running.count >= Self.backlog, let oldest = running.first?.process {
            if oldest.wait(timeout: Self.backlogPatience) == nil { oldest.kill() }
            collect()
        }
        if let desktop = try? notifyDesktop(of: notice) { running.append((desktop, false)) }
        guard let command else { return }
        do {
            // A file, unlike a pipe, takes the whole object whether or not the command reads it.
            let input = try File.scratch()
            try input.write(notice.jsonLine(), at: 0)
            let process = try ChildProcess(
                "/bin/sh", arguments: ["-c", command], environment: environment, input: input,
                output: console.wantsJSON ? .standardError : .standardOutput, errors: .standardError)
            running.append((process, true))
            _ = process.wait(timeout: Self.patience)
        } catch {
            console.warn(WhistleError(error).message)
        }
        collect()
    }

    /// Forgets the programs that have ended, and reports a command that failed.
    mutating func collect() {
        running.removeAll { [console] process, isCommand in
            switch process.wait(timeout: .zero) {
            case nil: return false
            case .code(let code) where isCommand && code != 0: console.warn("the command failed with exit code \(code)")
            case .signal(let signal) where isCommand: console.warn("the command was ended by signal \(signal)")
            default: break
            }
            return true
        }
    }

    private func notifyDesktop(of notice: Notice) throws -> ChildProcess? {
        // The body of a desktop notification is markup, and notify-send reads backslash escapes in it.
        let replacements: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
        let body: String = notice.summary.visible.replacingCharacters(replacements)
        return try environment.program("notify-send").map {
            try ChildProcess(
                $0, arguments: ["--app-name=whistle", "--", "Whistle \(notice.whistleID)", body],
                environment: environment)
        }
    }
}
