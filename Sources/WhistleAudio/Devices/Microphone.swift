import WhistleSystem

/// A running recorder, which has delivered its first sound. It is stopped when this goes.
package final class Microphone {
    /// A recorder hands over what it holds within tens of milliseconds of being told to stop.
    private static let grace: Duration = .seconds(1)

    /// Ten seconds of sound, so that a slow disk does not make the recorder drop any.
    private static let pipeSize: Int = 1 << 20

    package let sampleRate: Int = Recorder.format.sampleRate
    private let process: HelperProcess
    private var output: RecorderOutput = RecorderOutput()
    private var hasEnded: Bool = false

    /// Waits for the recorder's first sound.
    ///
    /// - Throws: `Recorder.Failure` if it ends without any.
    init(_ process: HelperProcess, helpers: Helpers) throws {
        self.process = process
        process.output.enlargePipe(to: Self.pipeSize)
        let deadline: ContinuousClock.Instant = .now + helpers.startTimeout
        while output.count == 0, !hasEnded {
            guard .now < deadline else { throw AudioError.helperStalled(process.name) }
            process.timeout = deadline - .now
            try receive()
        }
        process.timeout = helpers.timeout
        guard output.count == 0 else { return }
        process.complaints += output.lines
        throw Recorder.Failure(description: process.cause(of: try process.finish()))
    }

    package var recorderName: String { process.name }

    /// Has input when `read()` would not wait. The very first bytes were taken from it, and come with the first read.
    package var stream: File { process.output }

    /// The next mono samples; nil once the recorder has ended, died or hung.
    package func read() throws -> [Int16]? {
        if output.count < 2 {
            do {
                try receive()
            } catch AudioError.helperStalled {
                end()
            }
        }
        return hasEnded && output.count < 2 ? nil : output.takeSamples()
    }

    /// Stops the recorder, and returns the samples that were not read yet. It takes a second at most.
    package func stop() -> [Int16] {
        process.child.interrupt()
        let deadline: ContinuousClock.Instant = .now + Self.grace
        while !hasEnded, .now < deadline, output.count < 2 * Self.pipeSize {
            process.timeout = deadline - .now
            guard (try? receive()) != nil else { break }
        }
        process.child.kill()
        end()
        return output.takeSamples()
    }

    private func receive() throws {
        guard !hasEnded else { return }
        let bytes: [UInt8] = try process.read()
        if bytes.isEmpty { end() } else { output.add(bytes) }
    }

    private func end() {
        output.end()
        hasEnded = true
    }
}
