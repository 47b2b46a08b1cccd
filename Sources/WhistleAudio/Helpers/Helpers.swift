import WhistleSystem

/// How helper programs are found, and how long they are waited for.
struct Helpers: Sendable {
    /// Seconds. Long enough for a disk to spin up or a busy machine to load ffmpeg.
    private static let usualTimeout: Double = 20

    var environment: Environment

    var ffmpeg: FilePath? { environment.program("ffmpeg") }

    /// How long a helper may make no progress before it is stopped.
    var timeout: Duration {
        let seconds: Double = environment["WHISTLE_HELPER_TIMEOUT"].flatMap(Double.init) ?? 0
        return .seconds(seconds > 0 ? min(seconds, 86_400) : Self.usualTimeout)
    }

    /// How long a device may take to open. A Bluetooth headset needs about 2 seconds to switch to its microphone.
    var startTimeout: Duration { min(timeout, .seconds(5)) }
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

extension ChildProcess.Exit {
    var cause: String {
        switch self {
        case .code(let code): "it ended with status \(code)"
        case .signal(let number): "it was ended by signal \(number)"
        }
    }
}
