import WhistleSystem

/// A running helper program with its pipes. No wait on it lasts for ever, and it is killed when this goes.
///
/// Every wait drains the program's standard error, and hands each line to `log`.
final class HelperProcess {
    enum Input {
        case nothing
        case file(File)
        /// What `write` is given.
        case pipe
    }

    /// Thrown by the waits of an interruptible helper once a caught signal is pending.
    struct Interrupted: Error {}

    /// The rest of a longer line is dropped.
    private static let longestLine: Int = 1_024
    private static let mostComplaints: Int = 16
    private static let longestReport: Int = 1 << 20

    let name: String
    /// The program's standard output, unless that goes to a file.
    let output: File
    /// How long the program may make no progress.
    var timeout: Duration
    var isInterruptible: Bool = false
    /// The first lines of its standard error.
    var complaints: [String] = []
    private let log: FFmpegLog?
    let child: ChildProcess
    /// The reading end stays open here too, so that a program that dies cannot cause SIGPIPE.
    private var feed: (reading: File, writing: File)?
    /// Nil once it has ended.
    private var errors: File?
    private var line: [UInt8] = []

    init(
        _ program: FilePath, arguments: [String], helpers: Helpers, input: Input = .nothing, output file: File? = nil,
        log: FFmpegLog? = nil
    ) throws {
        var source: File?
        switch input {
        case .nothing: break
        // It opens its standard input anew, which is how it gets a position of its own.
        case .file(let file): source = file.canBeReopened ? file : try file.scratchCopy()
        case .pipe:
            feed = try File.pipe()
            feed?.writing.stopBlocking()
            source = feed?.reading
        }
        let results: (reading: File, writing: File) = try File.pipe()
        let messages: (reading: File, writing: File) = try File.pipe()
        var environment: Environment = helpers.environment
        // Messages are read by this program: no colours, no translations and no report files.
        environment["AV_LOG_FORCE_NOCOLOR"] = "1"
        environment["FFREPORT"] = nil
        environment["LC_ALL"] = "C"
        child = try ChildProcess(
            program, arguments: arguments, environment: environment, input: source, output: file ?? results.writing,
            errors: messages.writing)
        name = program.name.description
        output = results.reading
        errors = messages.reading
        timeout = helpers.timeout
        self.log = log
    }

    /// The next bytes of output; none at its end.
    func read() throws -> [UInt8] {
        let deadline: ContinuousClock.Instant = .now + timeout
        while try !wait(toRead: output, until: deadline) {}
        return try output.read(upTo: 1 << 16)
    }

    /// The words of a short report, which is all of the output.
    func readWords() throws -> [Substring] {
        var report: [UInt8] = []
        while report.count < Self.longestReport, case let bytes = try read(), !bytes.isEmpty {
            report += bytes
        }
        return String(decoding: report, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    }

    /// All of the output, as far as a report may go.
    func readAll() throws -> [UInt8] {
        var report: [UInt8] = []
        while case let bytes = try read(), !bytes.isEmpty {
            if report.count < Self.longestReport { report += bytes }
        }
        return report
    }

    /// Feeds the program all of `bytes`, or returns false if it has ended.
    func write(_ bytes: [UInt8]) throws -> Bool {
        var rest: ArraySlice<UInt8> = bytes[...]
        var deadline: ContinuousClock.Instant = .now + timeout
        while !rest.isEmpty {
            guard let pipe = feed?.writing, errors != nil else { return false }
            guard try wait(toWrite: pipe, until: deadline) else { continue }
            rest = rest.dropFirst(try pipe.writeWhatFits(rest))
            deadline = .now + timeout
        }
        return true
    }

    /// Ends the program's input, and waits for it to exit.
    func finish() throws -> ChildProcess.Exit {
        feed = nil
        let deadline: ContinuousClock.Instant = .now + timeout
        while errors != nil { _ = try wait(until: deadline) }
        guard let exit = child.wait(timeout: max(deadline - .now, .milliseconds(100))) else { throw stall() }
        return exit
    }

    /// Why the program failed, in its own words if it had any.
    func cause(of exit: ChildProcess.Exit) -> String {
        // The ALSA library's traces come before the program's own plain message.
        guard let line = complaints.first(where: { !$0.hasPrefix("ALSA lib") }) ?? complaints.first else {
            return exit.cause
        }
        // SoX starts each line with its own path.
        return String(line.first == "/" ? line.drop { $0 != " " }.dropFirst() : line[...]).asCause
    }

    /// Waits for one event, and returns whether the given file is ready.
    private func wait(toRead source: File? = nil, toWrite sink: File? = nil, until deadline: ContinuousClock.Instant)
        throws -> Bool
    {
        let sources: [File] = [errors, source].compactMap(\.self) + (isInterruptible ? Interrupts.alarms : [])
        let ready: [File] = File.wait(toRead: sources, toWrite: sink.map { [$0] } ?? [], timeout: deadline - .now)
        if isInterruptible, Interrupts.isPending { throw Interrupted() }
        let isReady: Bool = ready.contains { $0 === source || $0 === sink }
        if let errors, ready.contains(where: { $0 === errors }) { try drain(errors) }
        // Chatter is not progress; but a program that has just ended has not hung, however late we come to look.
        let hasJustEnded: Bool = errors == nil && !ready.isEmpty
        let hasMoved: Bool = isReady || hasJustEnded
        guard hasMoved || .now < deadline else { throw stall() }
        return isReady
    }

    private func drain(_ messages: File) throws(SystemError) {
        let bytes: [UInt8] = try messages.read(upTo: 1 << 16)
        if bytes.isEmpty { errors = nil }
        for byte in bytes.isEmpty ? [UInt8(ascii: "\n")] : bytes {
            if byte != UInt8(ascii: "\n") {
                if line.count < Self.longestLine { line.append(byte) }
            } else if !line.isEmpty {
                let text = String(decoding: line, as: UTF8.self)
                log?.add(text)
                if complaints.count < Self.mostComplaints { complaints.append(text) }
                line.removeAll(keepingCapacity: true)
            }
        }
    }

    private func stall() -> AudioError {
        child.kill()
        return .helperStalled(name)
    }
}
