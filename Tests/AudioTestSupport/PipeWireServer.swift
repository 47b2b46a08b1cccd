import Foundation
import WhistleSystem

/// A private PipeWire that sees no sound card. Its only device, if it has one, is a speaker wired to a microphone.
///
/// It is stopped when the last reference to it goes.
public final class PipeWireServer: Sendable {
    /// What the server and its clients need, for `.requires`.
    public static let programs = ["pipewire", "wireplumber", "pw-metadata", "pw-cli", "pw-record", "pw-play"]

    /// The `node.name` of the microphone.
    public static let microphone = "mic"

    /// The variables that lead PipeWire's programs to this server, and others to none.
    public let environment: [String: String]
    private let folder: TestFolder
    private let processes: [ChildProcess]

    /// Starts a server and the policy that links its streams, and waits until they take clients.
    public init(hasDevice: Bool = true) throws {
        let folder = try TestFolder()
        let environment = try SoundServer.environment(in: folder)
        let log = try File.scratch()
        let configuration = try folder.write(Self.configuration(hasDevice: hasDevice).utf8, to: "server.conf")
        let server = try Programs.start("pipewire", ["-c", configuration], environment: environment, errors: log)
        try server.wait(log: log) {
            (try? Programs.run("pw-metadata", [], environment: environment)) != nil
        }
        for (role, name) in ["source": Self.microphone, "sink": "speaker"] where hasDevice {
            let setting = ["0", "default.audio.\(role)", #"{"name":"\#(name)"}"#, "Spa:String:JSON"]
            try Programs.run("pw-metadata", setting, environment: environment)
        }
        // The policy alone, without the parts that look for hardware. Version 0.5 renamed it.
        let help = String(decoding: try Programs.run("wireplumber", ["--help"]), as: UTF8.self)
        let policyOnly = help.contains("--profile") ? ["--profile", "policy"] : ["-c", "policy.conf"]
        let policy = try Programs.start("wireplumber", policyOnly, environment: environment, errors: log)
        // Once there is a policy, a stream is played or refused. One that comes sooner may wait for ever.
        let probe = try folder.write(Tones([440], noteLength: 0.01, level: 0).clip().wav, to: "probe.wav")
        try policy.wait(log: log) {
            try Programs.start("pw-play", [probe], environment: environment).wait(timeout: .seconds(3)) != nil
        }
        self.folder = folder
        self.environment = environment
        processes = [server, policy]
    }

    private static func configuration(hasDevice: Bool) -> String {
        let modules = [
            "protocol-native", "metadata", "spa-node-factory", "client-node", "access", "adapter", "link-factory",
        ]
        let loop = """
            { name = libpipewire-module-loopback, args = { audio.position = [ MONO ],
              capture.props = { node.name = speaker, media.class = Audio/Sink },
              playback.props = { node.name = \(microphone), media.class = Audio/Source } } }
            """
        // Long cycles ride out a busy machine.
        return """
            context.properties = { core.daemon = true, core.name = pipewire-0, support.dbus = false,
              default.clock.quantum = 8192, default.clock.min-quantum = 8192, default.clock.max-quantum = 8192 }
            context.spa-libs = { audio.convert.* = audioconvert/libspa-audioconvert, support.* = support/libspa-support }
            context.modules = [ \(modules.map { "{ name = libpipewire-module-\($0) }" }.joined(separator: " "))
              \(hasDevice ? loop : "") ]
            context.objects = [
              { factory = metadata, args = { metadata.name = default } }
              { factory = spa-node-factory, args = { factory.name = support.node.driver, priority.driver = 20000 } }
            ]
            """
    }
}
