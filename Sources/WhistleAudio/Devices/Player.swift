import WhistleSystem

/// A program that can play what it reads from its standard input.
enum Player: String, DeviceProgram {
    case pipeWire = "pw-play"
    case pulseAudio = "paplay"
    case alsa = "aplay"
    case sox
    case ffplay

    static let variable: String = "WHISTLE_PLAYER"

    /// The command line for 16-bit samples of `format`.
    func arguments(_ program: FilePath, format: StreamFormat, helpers: Helpers) throws -> [String] {
        let rate: String = "\(format.sampleRate)"
        let channels: String = "\(format.channels)"
        return switch self {
        case .pipeWire: try Self.pipeWireOptions(program, format, helpers) + ["-"]
        case .pulseAudio: ["--raw", "--format=s16le", "--rate=\(rate)", "--channels=\(channels)", "--latency-msec=100"]
        case .alsa: ["-q", "-t", "raw", "-f", "S16_LE", "-r", rate, "-c", channels]
        case .sox: ["-q", "-V1", "-t", "raw", "-r", rate, "-c", channels, "-b", "16", "-e", "signed", "-", "-d"]
        case .ffplay: ["-nodisp", "-autoexit", "-loglevel", "error", "-f", "wav", "-i", "pipe:0"]
        }
    }

    /// What goes before the samples. The options with which ffplay takes bare ones differ from version to version.
    func header(for format: StreamFormat) -> [UInt8] { self == .ffplay ? WAVHeader(format: format).bytes : [] }
}

/// Streams sound to the first player that works.
struct Playback {
    private struct Failure: Error {
        let cause: String
        /// Whether the player had run for so long that starting again would repeat what was heard.
        var wasHeard: Bool = false
    }

    let helpers: Helpers

    /// Plays what `open` returns, which is called anew for each player that is tried.
    func play(_ open: () throws -> any Sound) throws {
        // A file that cannot be read is the better thing to report, even where there is no player.
        var opened: (any Sound)? = try open()
        var failures: [String] = []
        for (player, program) in Player.installed(helpers) {
            do {
                return try play(opened.take() ?? open(), through: player, at: program)
            } catch is HelperProcess.Interrupted {
                return
            } catch let failure as Failure {
                failures.append("\(player.rawValue): \(failure.cause)")
                if failure.wasHeard { break }
            } catch AudioError.helperStalled(player.rawValue) {
                failures.append("\(player.rawValue): it hung and was stopped")
            }
        }
        throw AudioError.noPlayer(Player.explain(failures, helpers))
    }

    private func play(_ source: any Sound, through player: Player, at program: FilePath) throws {
        // What every sound card takes.
        let format = StreamFormat(
            sampleRate: min(max(source.format.sampleRate, 8_000), 48_000), channels: min(source.format.channels, 2))
        let sound = Converter(source, to: format)
        let process: HelperProcess = try start(player, at: program, format: format)
        let began: ContinuousClock.Instant = .now
        var length: Duration = .zero
        // A player may read far ahead, and then rightly takes nothing until it has played that.
        var stallLimit: Duration { helpers.timeout + max(.zero, length - (.now - began)) }

        var isListening: Bool = try process.write(player.header(for: format))
        while isListening, let block = try sound.read() {
            process.timeout = stallLimit
            isListening = try process.write(block.int16Bytes)
            length += .seconds(block.count / format.channels) / format.sampleRate
        }
        process.timeout = stallLimit
        let exit: ChildProcess.Exit = try process.finish()
        // ffplay exits with 0 when it finds no sound card.
        let gaveUp: Bool = player == .ffplay && process.complaints.contains { $0.hasPrefix("Failed to open") }
        let tookAll: Bool = isListening && !gaveUp
        if exit.isSuccess, tookAll { return }
        throw Failure(cause: process.cause(of: exit), wasHeard: .now - began > .seconds(5))
    }

    private func start(_ player: Player, at program: FilePath, format: StreamFormat) throws -> HelperProcess {
        do {
            let arguments: [String] = try player.arguments(program, format: format, helpers: helpers)
            let process = try HelperProcess(program, arguments: arguments, helpers: helpers, input: .pipe)
            process.isInterruptible = true
            return process
        } catch let error as SystemError {
            throw Failure(cause: error.cause)
        }
    }
}
