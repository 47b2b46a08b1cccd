import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

/// The real pw-record and pw-play, on a private PipeWire.
@Suite(.serialized, .requires(PipeWireServer.programs + SoundServer.programs)) struct PipeWireTests {
    private let folder: TestFolder

    init() throws { folder = try TestFolder() }

    private func tools(_ server: PipeWireServer, _ extra: [String: String] = [:], canList: Bool = true) throws
        -> AudioTools
    {
        let path = try folder.searchPath(programs: ["pw-record", "pw-play", "parec"] + (canList ? ["pw-cli"] : []))
        return AudioTools(variables: server.environment.merging(extra) { $1 }.merging(["PATH": path]) { $1 })
    }

    @Test(arguments: [nil, PipeWireServer.microphone]) func `what is played is recorded`(device: String?) throws {
        let server = try PipeWireServer()
        defer { withExtendedLifetime(server) {} }
        let tones = Tones([880, 1_175], noteLength: 1)
        var clip = tones.clip()
        let silence = [Double](repeating: 0, count: 24_000)
        clip.samples = silence + clip.samples + silence
        let tools = try tools(server)
        let microphone = try tools.openMicrophone(device: device)
        try tools.play(File.holding(clip.wav), part: .whole)
        let heard = Clip(samples: microphone.stop().map { Double($0) / 32_768 }, sampleRate: microphone.sampleRate)
        #expect(microphone.recorderName == "pw-record")
        // PipeWire drops a cycle for which a client comes late.
        #expect(heard.differences(from: tones, tolerance: 0.4) == [])
    }

    @Test func `with no microphone, the recorder's message is an error and not a take`() throws {
        let server = try PipeWireServer(hasDevice: false)
        defer { withExtendedLifetime(server) {} }
        let error = #expect(throws: AudioError.self) { try tools(server).openMicrophone(device: nil) }
        #expect(error?.attempts.map { $0.prefix { $0 != ":" } } == ["pw-record", "parec"])
    }

    @Test func `with no microphone, the next recorder is used`() throws {
        let server = try PipeWireServer(hasDevice: false)
        let pulseAudio = try SoundServer()
        defer { withExtendedLifetime((server, pulseAudio)) {} }
        let tools = try tools(server, pulseAudio.environment.filter { $0.key == "PULSE_SERVER" })
        #expect(try tools.openMicrophone(device: nil).recorderName == "parec")
    }

    @Test func `a device that PipeWire does not list is not waited for`() throws {
        let server = try PipeWireServer()
        defer { withExtendedLifetime(server) {} }
        let error = #expect(throws: AudioError.self) { try tools(server).openMicrophone(device: "unplugged") }
        #expect(error?.attempts.first == #"pw-record: there is no device "unplugged""#)
    }

    @Test func `an unknown device does not give way to the default microphone`() throws {
        let server = try PipeWireServer()
        defer { withExtendedLifetime(server) {} }
        let tools = try tools(server, ["WHISTLE_HELPER_TIMEOUT": "2"], canList: false)
        let error = #expect(throws: AudioError.self) { try tools.openMicrophone(device: "unplugged") }
        #expect(error?.attempts.first?.hasPrefix("pw-record: ") == true)
    }
}
