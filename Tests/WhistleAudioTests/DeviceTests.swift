import AudioTestSupport
import Testing
import WhistleAudio
import WhistleSystem

/// Real recorders and players, on a private sound server.
@Suite(.requires(SoundServer.programs + ["arecord", "aplay", "sox", "ffmpeg", "ffplay"])) struct DeviceTests {
    private static let tones = Tones([880, 1_175, 988], noteLength: 0.25)

    private let folder: TestFolder

    init() throws { folder = try TestFolder() }

    private func tools(_ environment: [String: String], programs: String...) throws -> AudioTools {
        AudioTools(variables: environment.merging(["PATH": try folder.searchPath(programs: programs)]) { $1 })
    }

    @Test(arguments: ["parec", "arecord", "sox", "ffmpeg"])
    func `a tune is recorded with its pitches and length`(recorder: String) throws {
        let server = try SoundServer()
        defer { server.stop() }
        let microphone = try tools(server.environment, programs: recorder).openMicrophone(device: nil)
        #expect(microphone.recorderName == recorder)
        var clip = Self.tones.clip()
        clip.samples += repeatElement(0, count: 14_400)
        try server.play(clip)
        let samples = try (microphone.read() ?? []) + microphone.stop()
        let heard = Clip(samples: samples.map { Double($0) / 32_768 }, sampleRate: microphone.sampleRate)
        #expect(heard.differences(from: Self.tones) == [])
    }

    @Test(arguments: ["paplay", "aplay", "sox", "ffplay"]) func `what is played is heard`(player: String) throws {
        let server = try SoundServer()
        let tools = try tools(server.environment, programs: player)
        let file = try File.holding(
            Tones([440] + Self.tones.pitches, noteLength: 0.25).clip(sampleRate: 44_100, channels: 2).wav)
        let heard = try server.listen { try tools.play(file, part: AudioPart(start: 0.25)) }
        #expect(heard.differences(from: Self.tones) == [])
    }

    @Test func `a take ends when the server dies`() throws {
        let server = try SoundServer()
        let microphone = try tools(server.environment, programs: "parec").openMicrophone(device: "mic.monitor")
        server.stop()
        var count = 0
        while let samples = try microphone.read() { count += samples.count }
        #expect(count > 0)
    }

    @Test func `with the server down, every program is tried and named`() throws {
        let down = try SoundServer.environment(in: folder)
        let tools = try tools(down, programs: "parec", "arecord", "sox", "ffmpeg", "paplay", "aplay", "ffplay")
        let recording = #expect(throws: AudioError.self) { try tools.openMicrophone(device: nil) }
        let playing = #expect(throws: AudioError.self) { try tools.play(File.holding(Clip.tune.wav), part: .whole) }
        for name in ["parec", "arecord", "sox", "ffmpeg"] {
            #expect(recording?.attempts.contains { $0.hasPrefix("\(name): ") } == true)
        }
        for name in ["paplay", "aplay", "sox", "ffplay"] {
            #expect(playing?.attempts.contains { $0.hasPrefix("\(name): ") } == true)
        }
    }
}
