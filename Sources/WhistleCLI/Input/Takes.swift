import WhistleAudio
import WhistleEngine
import WhistleKit
import WhistleSystem

extension Context {
    /// Lets `body` bring sound to the store, with a bar while it is sent. If it stays in a file, the error says how to
    /// store that later.
    func delivering(to member: any Member, _ body: (TakeSaver) throws -> Recorded) throws -> Recorded {
        let server: ServerAddress? = try location.address
        do {
            return try ProgressBar.showing("Sending", counting: \.byteSize, on: console) {
                try body(TakeSaver(member: member, server: server, shelf: takes, audio: audio, sending: $0.update))
            }
        } catch let undelivered as TakeSaver.Undelivered {
            let cause = WhistleError(forCommandLine: undelivered.cause)
            let advice: String = server == nil ? "" : cause.remedy.map { $0 + " " } ?? ""
            // A file that was only locked is still the place for it. One that failed otherwise would fail again.
            let file: FilePath? = cause.code == .storeBusy ? arguments.path(.store)?.absolute : nil
            let command: String = command(
                storing: undelivered.path, undelivered.details, in: server?.description ?? file?.description)
            throw WhistleError(
                cause.code, cause.message, remedy: "\(advice)The take is safe. Store it later with: \(command)")
        }
    }

    func warn(ofTakeLeftAt path: FilePath) {
        console.warn(
            "an earlier take was never stored. Delete its file, or keep it with:", command: command(storingTakeAt: path)
        )
    }

    /// The command for a take that some earlier command left. Its note gives it its genre and comments again.
    func command(storingTakeAt path: FilePath) -> String {
        command(storing: path, nil, in: (try? takes)?.note(on: path)?.server?.description)
    }

    private func command(storing path: FilePath, _ details: WhistleDetails?, in store: String?) -> String {
        let values: [(Option, String?)] = [
            (.genre, details?.genre?.description), (.comments, details?.comments?.text), (.store, store),
            (.actor, details == nil ? nil : arguments.text(.actor)),
        ]
        // A line break would not survive being printed and pasted. The take's note has it.
        let options: [String] = values.flatMap { option, value -> [String] in
            guard let value, !value.isEmpty, value.visible == value else { return [] }
            return value.hasPrefix("--") ? ["\(option.flag)=\(value)"] : [option.flag, value]
        }
        let privacy: [String] = details?.isPrivate == true ? [Option.isPrivate.flag] : []
        return (["whistle", "record", "--from", path.description] + options + privacy).map(\.shellQuoted).joined(
            separator: " ")
    }

    /// What the microphone hears, in a file without a name.
    ///
    /// It shows the best guess of `ask` meanwhile. Unless `listening` has a length, it then stops after a melody, or
    /// at a sure answer, which it returns too.
    func listen(to listening: Listening, asking ask: @escaping @Sendable (AudioInput) throws -> Identified) throws -> (
        take: AudioInput, sure: Identified?
    ) {
        let file = try File.scratch()
        let stopsEarly: Bool = listening.seconds == nil
        let live: LiveAnswer? = try Interrupts.catching {
            let microphone: Microphone = try openMicrophone()
            let writer = try TakeWriter(file: file, sampleRate: microphone.sampleRate)
            let capture = Capture(
                activity: "Listening", microphone: microphone,
                seconds: min(listening.start + (listening.seconds ?? Melody.openingSeconds), Listening.longestSeconds),
                isInteractive: prompt != nil, console: console,
                live: LiveAnswer(sampleRate: microphone.sampleRate, ask: ask), stopsEarly: stopsEarly)
            if case .failed(let error) = capture.run(keep: writer.append) { console.warn(error.message) }
            try writer.finish()
            guard writer.duration > listening.start else { throw WhistleError.noMelodyHeard }
            return capture.live
        }
        let sure: Identified? = stopsEarly && live?.isSure == true ? live?.latest : nil
        live?.collect()
        return (try AudioInput(file: file, name: "the take", source: nil, date: nil), sure)
    }
}

extension AudioInput {
    /// The file, or standard input for `-`.
    init(operand: FilePath) throws {
        guard operand == "-" else {
            try self.init(path: operand)
            return
        }
        guard !File.standardInput.isTerminal else {
            throw WhistleError.usage(
                "standard input is a terminal, not a recording", remedy: "Pipe one in, or name a file.")
        }
        try self.init(reading: .standardInput, source: nil)
    }
}
