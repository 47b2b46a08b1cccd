import Foundation
import WhistleSystem

/// A private PulseAudio server whose only speaker is wired to its only microphone.
///
/// It is stopped by `stop()`, or when the last reference to it goes.
public final class SoundServer: Sendable {
    /// What the server, `play` and `listen` need, for `.requires`.
    public static let programs = ["pulseaudio", "paplay", "parec"]

    /// The variables that lead PulseAudio, ALSA, SoX and ffmpeg programs to this server, and to no real device.
    public let environment: [String: String]
    private let folder: TestFolder
    private let process: ChildProcess

    /// Starts a server, and waits until it takes clients.
    public init() throws {
        folder = try TestFolder()
        environment = try Self.environment(in: folder)
        let log = try File.scratch()
        let modules = [
            "module-null-sink sink_name=mic rate=48000 channels=1 norewinds=1",
            "module-native-protocol-unix auth-anonymous=1 socket=\(folder["socket"])",
        ]
        let options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        process = try Programs.start(
            "pulseaudio", options + modules.flatMap { ["-L", $0] }, environment: environment, errors: log)
        let socket = folder["socket"]
        try process.wait(log: log) { FileManager.default.fileExists(atPath: socket) }
    }

    /// Variables that lead every sound program to a server in `folder`. With none there, all find it down.
    public static func environment(in folder: TestFolder) throws -> [String: String] {
        let alsa = "pcm.default { type pulse }\npcm.pulse { type pulse }\nctl.default { type pulse }\n"
        return [
            "HOME": folder.path, "XDG_RUNTIME_DIR": folder.path, "XDG_CONFIG_HOME": folder.path,
            "PULSE_SERVER": "unix:\(folder["socket"])", "PIPEWIRE_RUNTIME_DIR": folder.path,
            "ALSA_CONFIG_PATH": try folder.write(alsa.utf8, to: "alsa.conf"),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "AUDIODRIVER": "alsa", "SDL_AUDIODRIVER": "pulseaudio",
        ]
    }

    /// Plays `clip` into the microphone, and returns when it has been heard.
    public func play(_ clip: Clip) throws {
        let path = try folder.write(clip.wav, to: "\(UUID().uuidString).wav")
        // Half a second of buffer rides out a busy machine.
        try Programs.run("paplay", ["--latency-msec=500", path], environment: environment)
    }

    /// What the speaker gives while `body` runs.
    public func listen(during body: () throws -> Void) throws -> Clip {
        let heard = try File.scratch()
        let options = ["--raw", "--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=20"]
        let recorder = try Programs.start("parec", options, environment: environment, output: heard)
        func wait(forBytes count: Int) throws {
            let target = try heard.status().size + count
            let deadline = ContinuousClock.now + .seconds(30)
            while try heard.status().size < target {
                guard recorder.wait(timeout: .milliseconds(10)) == nil, .now < deadline else {
                    throw Programs.Failure(description: "parec hears nothing")
                }
            }
        }
        try wait(forBytes: 1)
        try body()
        // A further 0.2 s lets the end of the sound through.
        try wait(forBytes: 19_200)
        recorder.kill()
        let samples = try heard.read(heard.status().size / 2 * 2, at: 0).withUnsafeBytes { bytes in
            bytes.bindMemory(to: Int16.self).map { Double($0) / 32_768 }
        }
        return Clip(samples: samples, sampleRate: 48_000)
    }

    /// Ends the server, as a crash would.
    public func stop() { process.kill() }
}
