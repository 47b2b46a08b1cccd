import CSystem
import Glibc

/// The running program.
package enum CurrentProcess {
    /// The arguments after the program's name, as bytes: a file's name need not be valid UTF-8.
    package static var arguments: [[UInt8]] {
        (0..<Int(CommandLine.argc)).dropFirst().compactMap { index in
            CommandLine.unsafeArgv[index].map { FilePath(cString: $0).bytes }
        }
    }

    package static var executable: FilePath? { FilePath("/proc/self/exe").resolved }

    package static var userID: Int { Int(getuid()) }

    /// The name and home folder that the system has for the user.
    package static var account: (name: String, home: FilePath)? {
        guard let entry = getpwuid(getuid())?.pointee, let name = entry.pw_name, let home = entry.pw_dir else {
            return nil
        }
        return (String(cString: name), FilePath(cString: home))
    }

    /// Sets the process up as a program of ours wants it. Call it first; a library must not.
    package static func prepare(asServer isServer: Bool) {
        whistle_tune_allocator(isServer)
        // A standard stream that is closed gets `/dev/null`, so that no other file can take its number.
        for descriptor in Int32(0)...2 where fcntl(descriptor, F_GETFD) == -1 { _ = open("/dev/null", O_RDWR) }
        Interrupts.install()
    }

    /// For a short command that will take over a megabyte: one call maps it in a third of the time of its page faults.
    package static func warmHeap() { whistle_warm_heap(1_400 << 10) }

    /// Ends at once. Nothing is buffered, and no library is taken down under a thread that still uses it.
    ///
    /// A run that a closed terminal cut short ends with the code of that signal, even if it caught it to save its work.
    package static func exit(_ code: Int32) -> Never {
        // A write to the terminal may fail before the signal comes.
        let failedOnTerminal: Bool = code != 0 && [File.standardInput, .standardOutput].contains(where: \.hasHungUp)
        _exit(Interrupts.hasCaughtHangUp || failedOnTerminal ? Interrupts.Signal.hangUp.exitCode : code)
    }

    /// Goes on as `program`, with the same process id, streams and environment.
    package static func replace(with program: FilePath, arguments: [[UInt8]]) throws(SystemError) -> Never {
        _ = withCStrings([program.bytes] + arguments) { execv(program.cString, $0) }
        throw SystemError(code: errno, action: "run \(program)")
    }
}
