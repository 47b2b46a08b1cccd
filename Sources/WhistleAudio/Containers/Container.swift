/// A kind of file that can hold sound. The raw value is the name of ffmpeg's reader for it.
enum Container: String {
    case wav
    case wave64 = "w64"
    case aiff
    case caf
    case au
    case flac
    case ogg
    case mp3
    case adts = "aac"
    case amr
    case movie = "mov"
    case matroska
    case asf
    case avi
    case flv
    case wavPack = "wv"
    case monkeysAudio = "ape"
    case ac3
    case programStream = "mpeg"
    case transportStream = "mpegts"
    case trueAudio = "tta"
    case musepack7 = "mpc"
    case musepack8 = "mpc8"
    case tak
    case dsf
    case dsdiff = "iff"
    case dts
    /// The rarer kinds, which ffmpeg tells apart. None of these readers opens another file.
    case other = """
        ac3,adx,aea,ast,avr,bfstm,brstm,dss,dts,dtshd,eac3,hca,iff,ircam,libgme,libopenmpt,loas,mlp,mmf,mxf,\
        nistsphere,nsv,nut,oma,pvf,qcp,rm,shn,sox,spdif,swf,truehd,vag,voc,vqf,wsd,wtv,xa,xwma
        """

    private static let signatures: [(String, Container)] = [
        ("riff.\u{91}\u{CF}\u{11}", .wave64), ("caff\0\u{1}", .caf), (".snd\0", .au), ("fLaC", .flac), ("OggS\0", .ogg),
        ("#!AMR\n", .amr), ("#!AMR-WB\n", .amr), ("\u{1A}E\u{DF}\u{A3}", .matroska), ("0&\u{B2}u\u{8E}f", .asf),
        ("FLV\u{1}", .flv), ("wvpk", .wavPack), ("\u{B}w", .ac3), ("\0\0\u{1}\u{BA}", .programStream),
        ("TTA1", .trueAudio), ("MP+\u{7}", .musepack7), ("MP+\u{17}", .musepack7), ("MPCK", .musepack8),
        ("tBaK", .tak), ("DSD \u{1C}", .dsf), ("FRM8\0", .dsdiff), ("\u{7F}\u{FE}\u{80}\u{1}", .dts),
        ("\u{FE}\u{7F}\u{1}\u{80}", .dts), ("\u{1F}\u{FF}\u{E8}\0", .dts), ("\u{FF}\u{1F}\0\u{E8}", .dts),
    ]
    /// Pictures, documents and archives, whose bytes might pass for MP3 frames by chance or hold real ones.
    private static let otherSignatures: [String] = [
        "\u{FF}\u{D8}\u{FF}", "\u{89}PNG", "GIF8", "BM", "II*\0", "MM\0*", "RIFF", "%PDF", "PK\u{3}\u{4}",
    ]

    /// Tells by content what the bytes from `start` are; nil if they are nothing that holds sound.
    init?(_ bytes: ByteReader, at start: Int) {
        guard let container = Self.bySignature(bytes, at: start) ?? Self.byFrames(bytes, at: start) else { return nil }
        self = container
    }

    /// Whether the bytes are neither a picture, a document nor text, so that they might be of a rare kind.
    static func mightBeOther(_ bytes: ByteReader) -> Bool {
        let isWideText: Bool = ["\u{FF}\u{FE}", "\u{FE}\u{FF}"].contains { bytes.has($0, at: 0) }
        let isKnown: Bool = otherSignatures.contains { $0 != "RIFF" && bytes.has($0, at: 0) }
        return !isWideText && !isKnown && bytes.bytes(4_096, at: 0).contains { $0 < UInt8(ascii: "\t") }
    }

    /// The usual ending. A look inside may find a better one.
    var ending: String {
        switch self {
        case .movie: "m4a"
        case .matroska: "mkv"
        case .asf: "wma"
        case .programStream: "mpg"
        case .transportStream: "ts"
        case .musepack8: "mpc"
        case .dsdiff: "dff"
        case .other: "audio"
        default: rawValue
        }
    }

    /// Whether what ffmpeg says of the file's length and packets is the only word on them. For the others it is often
    /// wrong, and their structure is walked instead.
    var isJudgedByFFmpeg: Bool {
        [.asf, .avi, .flv, .wavPack, .monkeysAudio, .ac3, .programStream, .trueAudio, .tak, .dsf].contains(self)
    }

    private static func bySignature(_ bytes: ByteReader, at start: Int) -> Container? {
        switch (bytes.text(4, at: start), bytes.text(4, at: start + 8)) {
        case ("RIFF", "WAVE"), ("RIFX", "WAVE"), ("RF64", "WAVE"), ("BW64", "WAVE"): return .wav
        case ("RIFF", "AVI "): return .avi
        case ("FORM", "AIFF"), ("FORM", "AIFC"): return .aiff
        case ("MAC ", _) where bytes[start + 5] == 0x0F: return .monkeysAudio
        default: break
        }
        if bytes.has("ftyp", at: start + 4) { return .movie }
        // Older QuickTime files start with any box. Its size tells it from a text that has such a word there.
        if ["moov", "mdat", "wide", "free"].contains(bytes.text(4, at: start + 4)), bytes[start] < 0x20 {
            return .movie
        }
        let startsWithTable: Bool = bytes[start + 3] & 0x30 != 0 && bytes[start + 1] == 0x40
        if startsWithTable, (0..<5).allSatisfy({ bytes[start + $0 * 188] == 0x47 }) { return .transportStream }
        return signatures.first { bytes.has($0.0, at: start) }?.1
    }

    private static func byFrames(_ bytes: ByteReader, at start: Int) -> Container? {
        guard !otherSignatures.contains(where: { bytes.has($0, at: start) }) else { return nil }
        // A stream saved from the radio starts inside a frame, or with the server's own words.
        for offset in stride(from: start, to: min(start + Layout.harmlessMargin, bytes.size), by: 1)
        where bytes[offset] == 0xFF {
            if MPEGFrame.startsRun(bytes, at: offset) { return .mp3 }
            if ADTSFrame.startsRun(bytes, at: offset) { return .adts }
        }
        // An ID3 tag came first, so sound was meant to follow.
        return start > 0 ? .mp3 : nil
    }
}
