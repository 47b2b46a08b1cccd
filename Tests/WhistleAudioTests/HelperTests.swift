import AudioTestSupport
import Foundation
import Testing
import WhistleAudio

@testable import WhistleSystem

/// Scripts stand in for helper programs that misbehave.
@Suite struct HelperTests {
    private let folder: TestFolder
    private let amr = Array("#!AMR\n".utf8) + repeatElement(0x7C, count: 50)

    init() throws { folder = try TestFolder() }

    private func tools(_ scripts: [String: String], timeout: String = "20", _ extra: [String: String] = [:]) throws
        -> AudioTools
    {
        let path = try folder.searchPath(programs: [], scripts: scripts)
        return AudioTools(variables: extra.merging(["PATH": path, "WHISTLE_HELPER_TIMEOUT": timeout]) { $1 })
    }

    @Test(arguments: ["exec sleep 600", "while :; do echo busy >&2; sleep 0.01; done", "exec sleep 600 >&- 2>&-"])
    func `an ffmpeg that hangs is stopped`(script: String) throws {
        let tools = try tools(["ffmpeg": script], timeout: "0.2")
        #expect(throws: AudioError.helperStalled("ffmpeg")) { try tools.inspect(amr) }
        #expect(throws: AudioError.helperStalled("ffmpeg")) { try tools.convert(Clip.tune.wav, to: .m4a) }
    }

    @Test func `an ffmpeg that dies part of the way does not shorten a recording`() throws {
        var clip = Clip.tune
        clip.depth = .float
        let tools = try tools(["ffmpeg": "cat \(folder.write(clip.wav, to: "half.wav")); kill -9 $$"])
        #expect(throws: HelperFailure.self) { try tools.inspect(amr) }
        #expect(throws: HelperFailure.self) { try tools.convert(amr, to: .wav) }
        #expect(throws: AudioError.self) { try tools.convert(Clip.tune.wav, to: .m4a) }
    }

    @Test(.requires("ffmpeg")) func `a memo costs one process, and a WAV none`() throws {
        let real = try #require(Programs.path(of: "ffmpeg"))
        let tools = try tools(["ffmpeg": "echo run >> \(folder["runs"]); exec \(real) \"$@\""])
        _ = try (tools.inspect(Clip.tune.wav), tools.inspect(AudioKind.m4a.bytes(of: .tune)))
        #expect(try String(contentsOfFile: folder["runs"], encoding: .utf8) == "run\n")
    }

    @Test func `a recorder that fails or hangs gives way to the next`() throws {
        let scripts = ["pw-record": "exit 1", "parec": "exec sleep 600", "arecord": "printf '\\1\\0\\2'; printf '\\0'"]
        let microphone = try tools(scripts, timeout: "1").openMicrophone(device: nil)
        #expect(microphone.recorderName == "arecord")
        var heard: [Int16] = []
        while let samples = try microphone.read() { heard += samples }
        #expect(heard + microphone.stop() == [1, 2])
    }

    @Test(arguments: ["exit 1", "exit 0", "exec sleep 600"])
    func `a recorder's words are never a take`(ending: String) throws {
        let scripts = ["parec": "echo 'no node available'; \(ending)", "arecord": "printf '\\1\\0'"]
        #expect(try tools(scripts, timeout: "1").openMicrophone(device: nil).recorderName == "arecord")
    }

    @Test(arguments: [("no node available\\n", 1), ("loud sound", 6), ("loud sound\\2\\0", 7)])
    func `a recorder's last words are not part of the take`(tail: String, count: Int) throws {
        let microphone = try tools(["parec": "printf '\\1\\0\(tail)'"]).openMicrophone(device: nil)
        var heard: [Int16] = []
        while let samples = try microphone.read() { heard += samples }
        #expect(heard.count == count)
    }

    @Test func `when no recorder works, the error says why each failed`() throws {
        let tools = try tools(["parec": "echo 'Connection refused.' >&2; exit 1", "arecord": "exit 3"])
        #expect(throws: AudioError.noMicrophone(["parec: connection refused", "arecord: it ended with status 3"])) {
            try tools.openMicrophone(device: nil)
        }
        let error = #expect(throws: AudioError.self) { try AudioTools.bare.openMicrophone(device: nil) }
        #expect(error?.description.contains("apt install") == true)
    }

    @Test func `a recorder that ignores the signal is stopped, and its sound kept`() throws {
        let tools = try tools(["parec": "trap '' INT; printf '\\7\\0'; exec sleep 600"])
        let microphone = try tools.openMicrophone(device: nil)
        #expect(microphone.stop() == [7])
        #expect(try microphone.read() == nil)
    }

    @Test(arguments: [true, false]) func `pw-record gets --raw only if it knows it`(knowsRaw: Bool) throws {
        let script =
            "if [ $1 = --help ]; then echo '\(knowsRaw ? "-a, --raw  RAW" : "")'; else echo \"$@\" > \(folder["line"]); echo x; fi"
        _ = try tools(["pw-record": script]).openMicrophone(device: "usb mic")
        let line = try String(contentsOfFile: folder["line"], encoding: .utf8)
        #expect(line.contains("--raw") == knowsRaw)
        #expect(line.contains("--target=usb mic"))
    }

    @Test func `a variable names the one recorder or player to use`() throws {
        let scripts = ["parec": "echo x", "arecord": "echo x", "paplay": "", "aplay": ""]
        #expect(try tools(scripts).survey().recorders == ["parec", "arecord"])
        let chosen = try tools(scripts, ["WHISTLE_RECORDER": "arecord", "WHISTLE_PLAYER": "mplayer"])
        #expect(try chosen.openMicrophone(device: nil).recorderName == "arecord")
        let error = #expect(throws: AudioError.self) { try chosen.play(File.holding(Clip.tune.wav), part: .whole) }
        #expect(error?.description.contains("WHISTLE_PLAYER names mplayer") == true)
    }

    @Test func `a player that fails or hangs gives way to the next, which gets all the sound`() throws {
        let scripts = ["pw-play": "exit 1", "paplay": "exec sleep 600", "aplay": "cat > \(folder["heard"])"]
        let wav = Tones([880], noteLength: 0.1).clip().wav
        try tools(scripts, timeout: "1").play(File.holding(wav), part: .whole)
        #expect(try File(reading: FilePath(folder["heard"])).contents.elementsEqual(wav[44...]))
    }

    @Test func `a signal ends playback, and is left to be taken`() async {
        await #expect(processExitsWith: .success) {
            let folder = try TestFolder()
            let path = try folder.searchPath(programs: [], scripts: ["paplay": "exec sleep 600"])
            try Interrupts.catching {
                Threads.detach {
                    Threads.sleep(for: .milliseconds(200))
                    Interrupts.receive(.interrupt)
                }
                try AudioTools(variables: ["PATH": path]).play(File.holding(Clip.tune.wav), part: .whole)
                #expect(Interrupts.take() == .interrupt)
            }
            withExtendedLifetime(folder) {}
        }
    }
}
