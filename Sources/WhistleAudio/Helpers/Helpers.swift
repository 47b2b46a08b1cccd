import WhistleSystem

/// How helper programs are found, and how long they are waited for.
struct Helpers: Sendable {
    /// Seconds. Long enough for a disk to spin up or a busy machine to load ffmpeg.
    private static let usualTimeout: Double = 20

    var environment: Environment

    var ffmpeg: FilePath? { environment.program("ffmpeg") }

    /// The program that links TagLib and libcue, which lies beside this one.
    static let tagReader: FilePath? = {
        #if Tags
            CurrentProcess.executable.map { $0.parent / "whistle-tags" }.flatMap { FileSystem.isProgram($0) ? $0 : nil }
        #else
            nil
        #endif
    }()

    /// How long a helper may make no progress before it is stopped.
    var timeout: Duration {
        let seconds: Double = environment["WHISTLE_HELPER_TIMEOUT"].flatMap(Double.init) ?? 0
        return .seconds(seconds > 0 ? min(seconds, 86_400) : Self.usualTimeout)
    }
}

extension String {
    /// Another program's message as one short, printable line that can follow a colon.
    var asCause: String {
        var text: Substring = prefix(160).filter {
            $0.unicodeScalars.allSatisfy { $0.properties.generalCategory != .control }
        }[...]
        while text.last == "." || text.last == " " { text.removeLast() }
        // An initial capital goes, and an abbreviation stays.
        return text.dropFirst().first?.isUppercase == true
            ? String(text) : text.prefix(1).lowercased() + text.dropFirst()
    }
}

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
