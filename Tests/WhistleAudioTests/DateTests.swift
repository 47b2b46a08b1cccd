import AudioTestSupport
import Testing
import WhistleSystem

@testable import WhistleAudio

@Suite struct DateTests {
    private static let moment = 1_710_027_000.0

    @Test(arguments: [
        "2024-03-09T23:30:00Z", "2024-03-09T23:30:00.000000Z", "2024-03-10T05:00:00+0530", "2024-03-09T15:30:00-08:00",
        "2024-03-10T00:30+01", "20240309T233000Z",
    ])
    func `a date with a zone is that moment`(text: String) { #expect(DateTag.parse(text) == Self.moment) }

    @Test(arguments: [
        "", "2018", "12:40:06", "1904-01-01T00:00:00Z", "1970-01-01T00:00:12Z", "1980-01-01 00:00:00", "2024-02-30",
        "2000-01-01T00:03:00Z", "9999-01-01T00:00:00Z", "2024-03-09T25:00:00Z",
    ])
    func `a bare year, an unset clock or an impossible date is no date`(text: String) {
        #expect(DateTag.parse(text) == nil)
    }

    @Test(arguments: ["17:29:58", "17-29-58"]) func `a field recorder's date is local time`(time: String) throws {
        let body = [UInt8](repeating: 0, count: 602).replacing(at: 320, with: "2017-10-22\(time)".utf8)
        let wav = Clip.tune.wav
        let bytes = Array(wav[..<36]) + Array("bext".utf8) + [90, 2, 0, 0] + body + wav[36...]
        let local = CivilTime(year: 2_017, month: 10, day: 22, hour: 17, minute: 29, second: 58)
        #expect(try AudioTools.bare.inspect(bytes).recorded == Double(local.secondsSince1970(in: .local)))
    }

    @Test(.requires("ffmpeg"), arguments: [AudioKind.m4a, .webm, .mp3, .flac, .opus])
    func `a file's own date is found`(kind: AudioKind) throws {
        let bytes = try kind.bytes(
            of: .tune, tags: [kind.needsFFmpeg ? "creation_time" : "date": "2024-03-09T23:30:00Z"])
        #expect(try AudioTools.installed.inspect(bytes).recorded == Self.moment)
    }
}
