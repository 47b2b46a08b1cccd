import WhistleAudio
import WhistleKit
import WhistleSystem

/// One spell of listening to the microphone, with the level meter and the clock. Run it inside `Interrupts.catching`.
struct Capture {
    enum Ending: Equatable {
        /// Enter, Ctrl-C or the time: the person is still there.
        case stopped
        /// SIGTERM or a closed terminal: there is nobody to ask.
        case abandoned
        /// The recorder died or fell silent, or the samples could not be kept.
        case failed(WhistleError)
    }

    /// A working recorder delivers every 20 ms or so.
    private static let stallLimit: Duration = .seconds(10)
    private static let meterInterval: Duration = .milliseconds(50)

    /// What to call it: `Recording`.
    let activity: String
    let microphone: Microphone
    let seconds: Double
    /// Whether Enter stops it.
    let isInteractive: Bool
    let console: Console
    /// What is made of the sound so far.
    var live: LiveAnswer?
    /// Whether that may end it.
    var stopsEarly: Bool = false

    /// Hands `keep` the samples as they come, exactly `seconds` of them unless it is stopped sooner.
    func run(keep: ([Int16]) throws -> Void) -> Ending {
        let wanted: Int = max(1, Int(seconds * Double(microphone.sampleRate)))
        var heard: Int = 0
        var meter = LevelMeter()
        var lastHeard: ContinuousClock.Instant = .now
        var lastDrawn: ContinuousClock.Instant = .now - Self.meterInterval
        func take(_ samples: [Int16]) throws {
            let part: [Int16] = Array(samples.prefix(wanted - heard))
            try keep(part)
            meter.add(part)
            heard += part.count
            lastHeard = .now
        }
        func listen() throws -> Ending {
            while heard < wanted {
                let ready: [File] = File.waitForInput(on: inputs, timeout: Self.stallLimit)
                if ready.contains(where: { $0 === microphone.stream }) {
                    guard let samples = try microphone.read() else { throw failure("stopped by itself") }
                    try take(samples)
                    live?.add(samples)
                    if stopsEarly, let live, live.isSure || live.hasFallenSilent { return .stopped }
                }
                if let ending = request(typed: ready.contains { $0 === File.standardInput }) { return ending }
                guard .now - lastHeard < Self.stallLimit else { throw failure("stopped delivering sound") }
                guard .now - lastDrawn >= Self.meterInterval else { continue }
                lastDrawn = .now
                draw(meter, at: Double(heard) / Double(microphone.sampleRate))
            }
            return .stopped
        }
        console.note("\(activity). \(isInteractive ? "Whistle or hum, then press Enter." : "Ctrl-C stops.")")
        defer { console.status(nil) }
        do {
            let ending: Ending = try isInteractive ? File.standardInput.withoutEcho(listen) : listen()
            try take(microphone.stop())
            return ending
        } catch {
            _ = microphone.stop()
            return .failed(WhistleError(error))
        }
    }

    private var inputs: [File] { [microphone.stream] + Interrupts.alarms + (isInteractive ? [.standardInput] : []) }

    /// How the person, or the system, has asked to stop.
    private func request(typed: Bool) -> Ending? {
        if let signal = Interrupts.take() { return signal == .interrupt ? .stopped : .abandoned }
        guard typed else { return nil }
        // Enter or Ctrl-D. If it is the terminal that has gone, the next question finds that out.
        _ = try? File.standardInput.read(upTo: 4096)
        return .stopped
    }

    private func draw(_ meter: LevelMeter, at time: Double) {
        let guess: Text? = live?.latest?.identification.guess
        let bar: Text = .bar(meter.level, width: guess == nil ? 40 : 12, style: meter.level > 0.97 ? .red : .green)
        console.status("\("●", .red) \(time.place) \(bar) \(guess ?? "")")
    }

    private func failure(_ what: String) -> WhistleError { WhistleError(.system, "\(microphone.recorderName) \(what)") }
}
