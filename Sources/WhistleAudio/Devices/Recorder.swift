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
}
