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
