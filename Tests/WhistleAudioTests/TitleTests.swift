import AudioTestSupport
import Testing
import WhistleAudio

@Suite(.requires("ffmpeg")) struct TitleTests {
    private static let title = "Für Elise: 童年"

    /// An ID3v2.3 tag with the title in UTF-16, and then a picture of so many bytes.
    private func tag(pictureSize: Int = 10) -> [UInt8] {
        func frame(_ name: String, _ body: [UInt8]) -> [UInt8] {
            name.utf8 + [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: body.count >> $0) } + [0, 0] + body
        }
        let text: [UInt8] = Self.title.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        let frames = frame("TIT2", [1, 0xFF, 0xFE] + text) + frame("APIC", Array(repeating: 0, count: pictureSize))
        return "ID3".utf8 + [3, 0, 0] + [21, 14, 7, 0].map { UInt8(frames.count >> $0 & 0x7F) } + frames
    }

    /// To the others ffmpeg gives no title, or one that libsndfile or it does not read back.
    private static let kinds = AudioKind.all.filter {
        !["w64", "au", "mp2", "aac", "ts"].contains($0.ending) && $0.description != "Android memo"
    }

    @Test(arguments: kinds)
    func `every kind of file that holds a title gives it`(kind: AudioKind) throws {
        let tools: AudioTools = kind.needsFFmpeg ? .installed : .bare
        #expect(try tools.inspect(kind.bytes(of: .tune, tags: ["title": Self.title])).title == Self.title)
        #expect(try tools.inspect(kind.bytes(of: .tune)).title == nil)
    }

    @Test(arguments: AudioKind.all.filter { ["mp2", "aac", "flac"].contains($0.ending) }, [10, 3_000_000])
    func `a tag before the sound gives its title, whatever picture follows`(kind: AudioKind, pictureSize: Int) throws {
        let bytes = try tag(pictureSize: pictureSize) + kind.bytes(of: .tune)
        #expect(try AudioTools.installed.inspect(bytes).title == Self.title)
    }

    @Test func `a WAV's ID3 chunk gives its title`() throws {
        let chunk = Array("id3 size".utf8).replacing(at: 4, littleEndian: UInt32(tag().count)) + tag()
        #expect(try AudioTools.bare.inspect(Clip.tune.wav + chunk).title == Self.title)
    }

    @Test func `an old tag after the sound gives its title, unless a newer one has another`() throws {
        let old = [UInt8](repeating: 0, count: 128).replacing(at: 0, with: "TAGKitchen".utf8)
        let bytes = try AudioTools.bare.convert(Clip.tune.wav, to: .mp3) + old
        #expect(try AudioTools.bare.inspect(bytes).title == "Kitchen")
        #expect(try AudioTools.bare.inspect(tag() + bytes).title == Self.title)
    }
}
