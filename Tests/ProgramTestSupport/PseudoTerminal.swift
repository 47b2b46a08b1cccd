import CSystem
import Foundation
import WhistleSystem

/// The program on a terminal of its own, as its controlling one, with a test at the keyboard.
package final class PseudoTerminal {
    private var master: File?
    private var child: pid_t = 0
    private var status: Int32?
    private var received: [UInt8] = []
    /// How much of the screen `expect` has passed.
    private var consumed = 0

    package init(_ sandbox: Sandbox, _ arguments: [String], columns: UInt16 = 80) throws {
        var (masterEnd, slaveEnd): (Int32, Int32) = (-1, -1)
        var size = winsize(ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        var name = [CChar](repeating: 0, count: 128)
        guard openpty(&masterEnd, &slaveEnd, &name, nil, &size) == 0 else { throw Unexpected("no pseudo-terminal") }
        defer { close(slaveEnd) }
        master = File(owning: masterEnd, name: "a pseudo-terminal")

        var (actions, attributes, signals) = (posix_spawn_file_actions_t(), posix_spawnattr_t(), sigset_t())
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        // The first terminal that the leader of a new session opens becomes its controlling one.
        let startsSession: Int32 = 0x80
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(startsSession | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))
        posix_spawn_file_actions_addopen(&actions, 0, name, O_RDWR, 0)
        for stream: Int32 in [1, 2] { posix_spawn_file_actions_adddup2(&actions, 0, stream) }
        whistle_close_from(&actions, 3)
        let words = sandbox.command(arguments).map { $0.withCString(strdup) }
        let variables = (try sandbox.variables(for: arguments).map { "\($0)=\($1)" } + ["TERM=xterm"]).map {
            $0.withCString(strdup)
        }
        defer { for copy in words + variables { free(copy) } }
        guard posix_spawn(&child, "/usr/bin/env", &actions, &attributes, words + [nil], variables + [nil]) == 0 else {
            throw Unexpected("cannot start the program")
        }
    }

    deinit {
        guard status == nil, child > 0 else { return }
        kill(child, SIGKILL)
        waitpid(child, nil, 0)
    }

    /// Everything that was printed, escape sequences included.
    package var raw: String { String(decoding: received, as: UTF8.self) }

    /// The same without colours and carriage returns.
    package var screen: String {
        raw.replacingOccurrences(of: "\u{1B}\\[[0-9;]*[mK]|\r", with: "", options: .regularExpression)
    }

    package func type(_ keys: String) throws { try master?.write(keys) }

    package func send(_ signal: Int32) { kill(child, signal) }

    /// Closes the terminal, as closing its window does.
    package func hangUp() { master = nil }

    /// Waits until `text` appears after what the last call found.
    package func expect(_ text: String) throws {
        try waitUntil("“\(text)” is in: \(screen.suffix(600))") {
            drain()
            let rest = screen.dropFirst(consumed)
            guard let found = rest.range(of: text) else {
                if hasEnded, !drain() { throw Unexpected("it ended without “\(text)”: \(screen.suffix(600))") }
                return false
            }
            consumed += rest.distance(from: rest.startIndex, to: found.upperBound)
            return true
        }
    }

    /// Waits for `question`, then types `answer` and Enter.
    package func answer(_ question: String, with answer: String) throws {
        try expect(question)
        try type(answer + "\n")
    }

    /// Waits for the end, and returns the exit code; for a program that a signal killed, its number negated.
    @discardableResult
    package func finish() throws -> Int32 {
        try waitUntil("it ends: \(screen.suffix(600))") { !drain() && hasEnded }
        drain()
        return status.map { $0 & 0x7F == 0 ? $0 >> 8 : -($0 & 0x7F) } ?? -1
    }

    private var hasEnded: Bool {
        var found: Int32 = 0
        if status == nil, waitpid(child, &found, WNOHANG) == child { status = found }
        return status != nil
    }

    @discardableResult
    private func drain() -> Bool {
        let before = received.count
        while let master, !File.waitForInput(on: [master], timeout: .zero).isEmpty,
            let bytes = try? master.read(upTo: 1 << 16), !bytes.isEmpty
        {
            received += bytes
        }
        return received.count > before
    }
}
