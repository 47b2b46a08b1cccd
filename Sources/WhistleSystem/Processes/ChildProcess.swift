import CSystem
import Glibc
import Synchronization

/// A helper program. It is killed when the last reference to it goes, or when an interrupt ends this process.
///
/// The child runs in a process group of its own, so that Ctrl-C at the terminal reaches only its parent, which
/// decides what happens to it.
package final class ChildProcess: Sendable {
    package enum Exit: Equatable, Sendable {
        case code(Int32)
        case signal(Int32)

        package var isSuccess: Bool { self == .code(0) }
    }

    private let id: pid_t
    private let cleanUpKey: Int
    private let exit: Mutex<Exit?> = Mutex(nil)

    /// Starts `program` without a shell. A stream that is nil is `/dev/null`, and no other descriptor is inherited.
    package init(
        _ program: FilePath, arguments: [String], environment: Environment,
        input: File? = nil, output: File? = nil, errors: File? = nil
    ) throws(SystemError) {
        var actions: posix_spawn_file_actions_t = Self.actions(connecting: [input, output, errors])
        var attributes: posix_spawnattr_t = Self.attributes()
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        var child: pid_t = 0
        let code: Int32 = withCStrings([program.bytes] + arguments.map { Array($0.utf8) }) { arguments in
            withCStrings(environment.entries) { variables in
                posix_spawn(&child, program.cString, &actions, &attributes, arguments, variables)
            }
        }
        guard code == 0 else { throw SystemError(code: code, action: "run \(program)") }
        id = child
        cleanUpKey = Interrupts.register { [child] in Glibc.kill(-child, SIGKILL) }
    }

    deinit { kill() }

    /// Asks the program to finish, as Ctrl-C would.
    package func interrupt() { send(SIGINT) }

    /// Ends the program, and whatever it started, at once.
    package func kill() {
        send(SIGKILL)
        wait()
    }

    @discardableResult
    package func wait() -> Exit {
        var information = siginfo_t()
        while true {
            if let exit = reap() { return exit }
            waitid(P_PID, id_t(id), &information, WEXITED | WNOWAIT)
        }
    }

    /// Waits until the program ends, or returns nil once `timeout` has passed.
    package func wait(timeout: Duration) -> Exit? {
        let deadline: ContinuousClock.Instant = .now + timeout
        var pause: Duration = .microseconds(100)
        while true {
            if let exit = reap() { return exit }
            guard .now < deadline else { return nil }
            Threads.sleep(for: pause)
            pause = min(pause * 2, .milliseconds(10))
        }
    }

    /// Signals the program and whatever it started, unless it has ended.
    package func send(_ signal: Int32) {
        // Once the child is reaped its id may belong to someone else.
        exit.withLock { if $0 == nil { Glibc.kill(-id, signal) } }
    }

    private func reap() -> Exit? {
        exit.withLock { exit in
            var status: Int32 = 0
            guard exit == nil, waitpid(id, &status, WNOHANG) != 0 else { return exit }
            Interrupts.unregister(cleanUpKey)
            exit = status & 0x7F == 0 ? .code(status >> 8 & 0xFF) : .signal(status & 0x7F)
            return exit
        }
    }

    private static func actions(connecting streams: [File?]) -> posix_spawn_file_actions_t {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        for (number, stream) in zip(Int32(0)..., streams) {
            if let stream {
                posix_spawn_file_actions_adddup2(&actions, stream.descriptor, number)
            } else {
                posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0)
            }
        }
        whistle_close_from(&actions, Int32(streams.count))
        return actions
    }

    private static func attributes() -> posix_spawnattr_t {
        var attributes = posix_spawnattr_t()
        var signals = sigset_t()
        posix_spawnattr_init(&attributes)
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))
        return attributes
    }
}

/// Lends `body` the strings as the nil-terminated array that `exec` and `spawn` take.
func withCStrings<Result>(_ strings: [[UInt8]], _ body: ([UnsafeMutablePointer<CChar>?]) -> Result) -> Result {
    let copies: [UnsafeMutablePointer<CChar>?] = strings.map { strdup(FilePath(bytes: $0).cString) }
    defer { for copy in copies { free(copy) } }
    return body(copies + [nil])
}
