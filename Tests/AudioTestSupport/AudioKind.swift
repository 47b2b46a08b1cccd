import Foundation

/// A kind of file that people bring, and how ffmpeg makes one.
public struct AudioKind: Sendable, CustomStringConvertible {
    /// An AAC memo with its index last, as phones write it.
    public static let m4a = AudioKind("AAC memo", "m4a", "-c:a aac -f ipod", needsFFmpeg: true)
    /// Variable bit rate, with the frame that says how long it is.
    public static let mp3 = AudioKind("MP3", "mp3", "-c:a libmp3lame -q:a 4 -f mp3")
    /// A voice note.
    public static let opus = AudioKind("Opus", "opus", "-c:a libopus -f ogg")
    /// Ogg Vorbis.
    public static let vorbis = AudioKind("Vorbis", "ogg", "-c:a libvorbis -page_duration 200000 -f ogg")
    /// 16-bit FLAC.
    public static let flac = AudioKind("FLAC", "flac", "-f flac")
    /// What Chrome records: Opus in a WebM that does not know its length.
    public static let webm = AudioKind("live WebM", "webm", "-c:a libopus -live 1 -f webm", needsFFmpeg: true)

    /// One of each.
    public static let all = [
        m4a, mp3, opus, vorbis, flac, webm,
        AudioKind("24-bit WAV", "wav", "-c:a pcm_s24le -f wav"),
        AudioKind("mu-law WAV", "wav", "-c:a pcm_mulaw -f wav"),
        AudioKind("ADPCM WAV", "wav", "-c:a adpcm_ima_wav -f wav"),
        AudioKind("RF64", "wav", "-rf64 always -f wav"),
        AudioKind("Wave64", "w64", "-f w64"),
        AudioKind("AIFF", "aiff", "-f aiff"),
        AudioKind("float AIFF", "aiff", "-c:a pcm_f32be -f aiff"),
        AudioKind("CAF", "caf", "-f caf"),
        AudioKind("AU", "au", "-f au"),
        AudioKind("MP3 of unknown length", "mp3", "-c:a libmp3lame -q:a 4 -write_xing 0 -f mp3"),
        AudioKind("MP2", "mp2", "-c:a mp2 -f mp2"),
        AudioKind("IMA4 CAF", "caf", "-c:a adpcm_ima_qt -f caf", needsFFmpeg: true),
        AudioKind("FLAC in Ogg", "ogg", "-c:a flac -page_duration 200000 -f ogg", needsFFmpeg: true),
        AudioKind("lossless memo", "m4a", "-c:a alac -movflags +faststart -f ipod", needsFFmpeg: true),
        AudioKind(
            "fragmented MP4", "m4a", "-c:a aac -movflags empty_moov -frag_duration 300000 -f mp4", needsFFmpeg: true),
        AudioKind("bare AAC", "aac", "-c:a aac -f adts", needsFFmpeg: true),
        AudioKind("Android memo", "m4a", "-c:a aac -f 3gp", needsFFmpeg: true),
        AudioKind("video", "mp4", "-f lavfi -i color=s=32x32:d=3 -c:v mpeg4 -c:a aac -f mp4", needsFFmpeg: true),
        AudioKind("Matroska", "mkv", "-c:a flac -f matroska", needsFFmpeg: true),
        AudioKind("WMA", "wma", "-c:a wmav2 -f asf", needsFFmpeg: true),
        AudioKind("AVI", "avi", "-c:a pcm_s16le -f avi", needsFFmpeg: true),
        AudioKind("FLV", "flv", "-c:a aac -f flv", needsFFmpeg: true),
        AudioKind("transport stream", "ts", "-c:a aac -f mpegts", needsFFmpeg: true),
        AudioKind("WavPack", "wv", "-f wv", needsFFmpeg: true),
    ]

    /// Its name in a test's report.
    public let description: String
    /// The ending that suits it.
    public let ending: String
    /// Whether libsndfile cannot read it.
    public let needsFFmpeg: Bool
    private let options: [String]

    private init(_ name: String, _ ending: String, _ options: String, needsFFmpeg: Bool = false) {
        description = name
        self.ending = ending
        self.needsFFmpeg = needsFFmpeg
        self.options = options.components(separatedBy: " ")
    }

    /// The bytes of a file of this kind, with tags such as `creation_time`.
    public func bytes(of clip: Clip, tags: [String: String] = [:]) throws -> [UInt8] {
        let folder = try TestFolder()
        defer { withExtendedLifetime(folder) {} }
        try clip.write(to: folder["in.wav"])
        let metadata = tags.flatMap { ["-metadata", "\($0)=\($1)"] }
        try Programs.ffmpeg(["-i", folder["in.wav"]] + options + metadata + [folder["out"]])
        return Array(try Data(contentsOf: URL(fileURLWithPath: folder["out"])))
    }
}
