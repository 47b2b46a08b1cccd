import WhistleSystem

/// A running recorder, which has delivered its first sound. It is stopped when this goes.
package final class Microphone {
    /// A recorder hands over what it holds within tens of milliseconds of being told to stop.
    private static let grace: Duration = .seconds(1)

    /// Ten seconds of sound, so that a slow disk does not make the recorder drop any.
    private static let pipeSize: Int = 1 << 20

    package let sampleRate: Int = Recorder.format.sampleRate
    package let recorderName: String
    private let process: HelperProcess
    private var pending: [UInt8]
    private var hasEnded: Bool = false

    /// Has input when `read()` would not wait. The very first bytes were taken from it, and come with the first read.
    package var stream: File { process.output }

    private init(_ process: HelperProcess, firstBytes: [UInt8]) {
        (self.process, recorderName, pending) = (process, process.name, firstBytes)
    }

    /// The next mono samples; nil once the recorder has ended, died or hung.
    package func read() throws -> [Int16]? {
        if pending.count < 2 {
            do {
                try receive()
            } catch AudioError.helperStalled {
                hasEnded = true
            }
        }
        return hasEnded && pending.count < 2 ? nil : [Int16](taking: &pending)
    }

    /// Stops the recorder, and returns the samples that were not read yet. It takes a second at most.
    package func stop() -> [Int16] {
        process.interrupt()
        let deadline: ContinuousClock.Instant = .now + Self.grace
        while !hasEnded, .now < deadline, pending.count < 2 * Self.pipeSize {
            process.timeout = deadline - .now
            guard (try? receive()) != nil else { break }
        }
        process.kill()
        hasEnded = true
        return [Int16](taking: &pending)
    }

    private func receive() throws {
        guard !hasEnded else { return }
        let bytes: [UInt8] = try process.read { _ in }
        pending += bytes
        hasEnded = bytes.isEmpty
    }
}

extension Microphone {
    /// A recorder that ran and gave nothing.
    private struct Refusal: Error, CustomStringConvertible {
        let description: String
    }

    static func open(device: String?, helpers: Helpers) throws(AudioError) -> Microphone {
        var failures: [String] = []
        for (recorder, program) in Recorder.installed(helpers) {
            do {
                return try start(recorder, at: program, device: device, helpers: helpers)
            } catch AudioError.helperStalled {
                failures.append("\(recorder.rawValue): it gave no sound and was stopped")
            } catch {
                failures.append("\(recorder.rawValue): \(error)")
            }
        }
        throw .noMicrophone(Recorder.explain(failures, helpers))
    }

    private static func start(_ recorder: Recorder, at program: FilePath, device: String?, helpers: Helpers) throws
        -> Microphone
    {
        var cause: String?
        for arguments in try recorder.commandLines(program, device: device, helpers: helpers) {
            let process: HelperProcess = try HelperProcess(program, arguments: arguments, helpers: helpers)
            process.output.enlargePipe(to: pipeSize)
            process.timeout = helpers.startTimeout
            var complaints: Complaints = Complaints()
            let bytes: [UInt8] = try process.read { complaints.add($0) }
            if !bytes.isEmpty {
                process.timeout = helpers.timeout
                return Microphone(process, firstBytes: bytes)
            }
            let exit: ChildProcess.Exit = try process.finish { complaints.add($0) }
            cause = cause ?? complaints.cause(of: exit)
        }
        throw Refusal(description: cause ?? "it cannot take that device name")
    }
}
