import Glibc
import Synchronization

/// What happens on Ctrl-C, SIGTERM and a closed terminal.
///
/// After `install()`, such a signal runs the pending clean-ups and ends the process with 128 plus its number. Inside
/// `catching`, it is only noted. Without `install()`, as in a program that uses the library, signals are left alone.
package enum Interrupts {
    package enum Signal: Int32, CaseIterable, Sendable {
        case hangUp = 1
        case interrupt = 2
        case terminate = 15

        package var exitCode: Int32 { 128 + rawValue }
    }

    private struct State {
        var catchers: Int = 0
        var caught: [Signal] = [] {
            didSet { hasCaught.store(!caught.isEmpty, ordering: .sequentiallyConsistent) }
        }
        var hasCaughtHangUp: Bool = false
        var cleanUps: [Int: @Sendable () -> Void] = [:]
        var nextKey: Int = 0
    }

    private static let state: Mutex<State> = Mutex(State())
    private static let hasCaught: Atomic<Bool> = Atomic(false)
    private static let wakeUp: (reading: File, writing: File)? = try? File.pipe()

    /// The pipe through which a signal's handler, which may do next to nothing, tells the listener.
    private static let relay: Atomic<Int32> = Atomic(notInstalled)
    private static let notInstalled: Int32 = -1
    private static let noListener: Int32 = -2

    /// Starts the thread that acts on signals. Most commands have nothing to catch or clean up, and never pay for it.
    private static let listener: Void = {
        guard relay.load(ordering: .sequentiallyConsistent) == noListener, let pipe = try? File.pipe() else { return }
        let isListening: Bool = Threads.detach {
            while let byte = try? pipe.reading.read(upTo: 1).first, let signal = Signal(rawValue: Int32(byte)) {
                receive(signal)
            }
            withExtendedLifetime(pipe) {}
        }
        if isListening { relay.store(pipe.writing.descriptor, ordering: .sequentiallyConsistent) }
    }()

    /// Files that have input while a caught signal waits to be taken, for `File.waitForInput`.
    package static var alarms: [File] { wakeUp.map { [$0.reading] } ?? [] }

    static func install() {
        // A closed pipe and a file-size limit become errors of the write that meets them.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // If it were inherited as ignored, every helper's exit status would be lost.
        signal(SIGCHLD, SIG_DFL)
        relay.store(noListener, ordering: .sequentiallyConsistent)
        for handled in Signal.allCases where handled != .hangUp || !isIgnored(handled) {
            signal(handled.rawValue) { number in
                let relay: Int32 = Interrupts.relay.load(ordering: .sequentiallyConsistent)
                var byte = UInt8(truncatingIfNeeded: number)
                if relay < 0 { _exit(128 + number) }
                write(relay, &byte, 1)
            }
        }
    }

    /// Runs `body` without letting a signal end the process. A signal stays pending until it is taken.
    package static func catching<Result, Failure>(_ body: () throws(Failure) -> Result) throws(Failure) -> Result {
        listener
        state.withLock { $0.catchers += 1 }
        defer { state.withLock { $0.catchers -= 1 } }
        return try body()
    }

    /// Whether a caught signal waits to be taken. It takes no lock, so work that a clean-up waits for may ask.
    package static var isPending: Bool { hasCaught.load(ordering: .sequentiallyConsistent) }

    static var hasCaughtHangUp: Bool { state.withLock { $0.hasCaughtHangUp } }

    /// Keeps a hang-up that was caught out of the exit code, for a program that it only tells to stop.
    package static func forgetHangUp() { state.withLock { $0.hasCaughtHangUp = false } }

    /// Removes and returns the oldest caught signal.
    package static func take() -> Signal? {
        state.withLock { state in
            guard !state.caught.isEmpty else { return nil }
            _ = try? wakeUp?.reading.read(upTo: 1)
            return state.caught.removeFirst()
        }
    }

    /// Runs `body` and then `cleanUp`, which also runs if a signal ends the process meanwhile.
    package static func cleaningUp<Result, Failure>(
        with cleanUp: @escaping @Sendable () -> Void, _ body: () throws(Failure) -> Result
    ) throws(Failure) -> Result {
        let key: Int = register(cleanUp)
        defer {
            cleanUp()
            unregister(key)
        }
        return try body()
    }

    static func register(_ cleanUp: @escaping @Sendable () -> Void) -> Int {
        listener
        return state.withLock { state in
            state.nextKey += 1
            state.cleanUps[state.nextKey] = cleanUp
            return state.nextKey
        }
    }

    static func unregister(_ key: Int) { state.withLock { $0.cleanUps[key] = nil } }

    static func receive(_ signal: Signal) {
        state.withLock { state in
            guard state.catchers > 0 else {
                for cleanUp in state.cleanUps.values { cleanUp() }
                _exit(signal.exitCode)
            }
            if signal == .hangUp { state.hasCaughtHangUp = true }
            // A flood of signals must not fill the pipe.
            guard state.caught.count < 64 else { return }
            state.caught.append(signal)
            try? wakeUp?.writing.write([0])
        }
    }

    /// Whether the process was started with the signal ignored, as `nohup` does.
    private static func isIgnored(_ signal: Signal) -> Bool {
        var action = sigaction()
        sigaction(signal.rawValue, nil, &action)
        return unsafeBitCast(action.__sigaction_handler.sa_handler, to: Int.self) == 1
    }
}
