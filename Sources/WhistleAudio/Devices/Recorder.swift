import WhistleSystem

/// A program that can write what the microphone hears to its standard output.
enum Recorder: String, DeviceProgram {
    case pipeWire = "pw-record"
    case pulseAudio = "parec"
    case alsa = "arecord"
    case sox
    case ffmpeg

    static let variable: String = "WHISTLE_RECORDER"
    /// The rate at which sound servers and most microphones run, so that nothing is resampled.
    static let format: StreamFormat = StreamFormat(sampleRate: 48_000, channels: 1)

    /// The command lines to try in turn, each for bare 16-bit samples in steps of about 20 ms.
    func commandLines(_ program: FilePath, device: String?, helpers: Helpers) throws -> [[String]] {
        let rate: String = "\(Self.format.sampleRate)"
        func option(_ name: String) -> [String] { device.map { ["\(name)=\($0)"] } ?? [] }
        switch self {
        case .pipeWire:
            let options: [String] = try Self.pipeWireOptions(program, Self.format, helpers)
            // Otherwise a device that does not exist gives way to the default one. WirePlumber 0.4 heeds the first of
            // these, and 0.5 the second.
            let insisting: [String] =
                device == nil ? [] : ["--properties=node.dont-reconnect=true node.dont-fallback=true"]
            return [options + ["--latency", "20ms"] + option("--target") + insisting + ["-"]]
        case .pulseAudio:
            return [
                ["--raw", "--format=s16le", "--rate=\(rate)", "--channels=1", "--latency-msec=20"] + option("--device")
            ]
        case .alsa:
            let timing: [String] = ["-F", "20000", "-B", "500000"]
            return [["-q", "-t", "raw", "-f", "S16_LE", "-r", rate, "-c", "1"] + timing + option("--device")]
        case .sox:
            // SoX has no way to mark the end of its options.
            guard device?.hasPrefix("-") != true else { return [] }
            let inputs: [[String]] =
                device.map { name in ["alsa", "pulseaudio"].map { ["-t", $0, name] } } ?? [["-d"]]
            let shape: [String] = ["-r", rate, "-c", "1", "-b", "16", "-e", "signed"]
            return inputs.map { ["-q", "-V1", "--buffer", "1920"] + shape + $0 + ["-t", "raw"] + shape + ["-"] }
        case .ffmpeg:
            return [["-f", "pulse", "-fragment_size", "3840"], ["-f", "alsa"]].map { input in
                ["-nostdin", "-loglevel", "error"] + input + ["-i", device ?? "default"]
                    + ["-ar", rate, "-ac", "1", "-flush_packets", "1", "-f", "s16le", "pipe:1"]
            }
        }
    }

    /// A recorder that ran and gave no sound.
    struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    /// Starts each installed recorder in turn, until one delivers sound.
    static func openFirst(device: String?, helpers: Helpers) throws(AudioError) -> Microphone {
        var failures: [String] = []
        for (recorder, program) in installed(helpers) {
            do {
                return try recorder.open(program, device: device, helpers: helpers)
            } catch AudioError.helperStalled {
                let source: String = device.map { " from \"\($0)\"" } ?? ""
                failures.append("\(recorder.rawValue): it gave no sound\(source) and was stopped")
            } catch {
                failures.append("\(recorder.rawValue): \(error)")
            }
        }
        throw .noMicrophone(explain(failures, helpers))
    }

    private func open(_ program: FilePath, device: String?, helpers: Helpers) throws -> Microphone {
        if self == .pipeWire, let device, Self.pipeWireLacks(device, helpers) {
            throw Failure(description: "there is no device \"\(device)\"")
        }
        var first: Failure?
        for arguments in try commandLines(program, device: device, helpers: helpers) {
            do {
                return try Microphone(HelperProcess(program, arguments: arguments, helpers: helpers), helpers: helpers)
            } catch let failure as Failure {
                first = first ?? failure
            }
        }
        throw first ?? Failure(description: "it cannot take that device name")
    }

    /// pw-record would wait for such a device without a word. False where PipeWire cannot be asked.
    private static func pipeWireLacks(_ device: String, _ helpers: Helpers) -> Bool {
        // To pw-record, "auto" is the default microphone.
        guard device != "auto", let program = helpers.environment.program("pw-cli"),
            let process = try? HelperProcess(program, arguments: ["ls", "Node"], helpers: helpers)
        else { return false }
        process.timeout = helpers.startTimeout
        guard let words = try? process.readWords(), !words.isEmpty else { return false }
        // A device goes by its name or by a number, and each stands in quotes.
        return !words.joined(separator: " ").split(separator: "\"").contains(device[...])
    }
}

/// What a recorder wrote to its standard output, with its words kept apart from its sound.
///
/// pw-record prints its errors there: in place of samples when there is no microphone, and after them when it goes.
/// So text at the end is held back until more sound shows that it was sound too.
struct RecorderOutput {
    /// Sound ends in so many printable bytes only when it is loud, and then once in thousands of blocks.
    private static let shortestText: Int = 8

    private var sound: [UInt8] = []
    private var held: [UInt8] = []
    private var hasSounded: Bool = false

    /// The bytes of sound that wait to be taken.
    var count: Int { sound.count }

    /// The lines of text at the end.
    var lines: [String] { held.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) } }

    mutating func add(_ bytes: [UInt8]) {
        // A line before any sound is a message, whatever follows.
        if !hasSounded, endsInLine, !bytes.allSatisfy(Self.isText) { held = [] }
        held += bytes
        let textCount: Int = held.reversed().prefix(while: Self.isText).count
        let soundCount: Int = held.count - (textCount >= Self.shortestText ? textCount : 0)
        sound += held[..<soundCount]
        held.removeFirst(soundCount)
        if soundCount > 0 { hasSounded = true }
    }

    /// Notes that nothing more will come.
    mutating func end() {
        guard hasSounded, !endsInLine else { return }
        sound += held
        held = []
    }

    mutating func takeSamples() -> [Int16] { [Int16](taking: &sound) }

    private var endsInLine: Bool { held.last == UInt8(ascii: "\n") }

    private static func isText(_ byte: UInt8) -> Bool { (0x20..<0x7F).contains(byte) || byte == UInt8(ascii: "\n") }
}
