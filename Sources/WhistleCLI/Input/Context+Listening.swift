import WhistleAudio
import WhistleKit
import WhistleMelody
import WhistleSystem

extension Context {
    /// What the microphone hears, in a file without a name.
    func listen(to listening: Listening, for member: any Member) throws -> AudioInput {
        // Nobody should whistle into the microphone only to hear that the library is empty.
        try member.requireLibrary()
        return try Interrupts.catching {
            let microphone: Microphone = try audio.openMicrophone(device: arguments.text(.device))
            let file: File = try File.scratch()
            let writer: TakeWriter = try TakeWriter(file: file, sampleRate: microphone.sampleRate)
            let capture: Capture = Capture(
                activity: "Listening", microphone: microphone,
                seconds: min(
                    listening.start + (listening.seconds ?? Melody.openingSeconds),
                    Listening.longestSeconds),
                isInteractive: prompt != nil, console: console)
            if case .failed(let error) = capture.run(keep: writer.append) { console.warn(error.message) }
            try writer.finish()
            guard writer.duration > listening.start else { throw WhistleError.noMelodyHeard }
            return try AudioInput(file: file, name: "the take", source: nil, date: nil)
        }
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
