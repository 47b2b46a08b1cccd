import AudioTestSupport
import Foundation
import Testing
import WhistleAudio
import WhistleSystem

/// Each test changes its process, so it runs in one of its own.
@Suite struct SurroundingsTests {
    @Test(.requires("ffmpeg")) func `a memo that was handed over need not be readable by name`() async {
        await #expect(processExitsWith: .success) {
            let file = try File.holding(AudioKind.m4a.bytes(of: .tune))
            try #require(fchmod(file.descriptor, 0) == 0)
            // Root may open anything.
            if getuid() == 0 { try #require(setuid(65_534) == 0) }
            #expect(abs(try AudioTools.installed.inspect(file, limit: 10).duration - 1.6) < 0.1)
        }
    }

    @Test func `a Mac's leftovers in the current folder do not spoil an MP3`() async {
        await #expect(processExitsWith: .success) {
            let folder = try TestFolder()
            defer { withExtendedLifetime(folder) {} }
            try FileSystem.createFolder(FilePath(folder[".AppleDouble"]))
            try folder.write(repeatElement(1, count: 4_096), to: "._")
            try #require(chdir(folder.path) == 0)
            let summary = try AudioTools.bare.inspect(AudioTools.bare.convert(Clip.tune.wav, to: .mp3))
            #expect(summary.duration == 1.6 && summary.warnings.isEmpty)
        }
    }
}
