// What the file's structure and its decoders say about it, taken together.
extension Decoder {
    var fileEnding: String { layout.ending }

    var holdsFLAC: Bool { layout.container == .flac || ffmpeg?.log.codec == "flac" }

    var tags: Tags { ffmpeg?.tags ?? SoundFile.tags(of: file) }

    /// The seconds read so far.
    var duration: Double { Double(position) / Double(format.sampleRate) }

    /// The seconds that there will be at least, if the file is as intact as it looks.
    var leastDuration: Double { layout.damage == nil ? promisedDuration - Layout.slack : 0 }

    var recorded: Double? {
        ([layout.dateTag].compactMap(\.self) + (ffmpeg?.log.dateTags ?? [])).lazy.compactMap(DateTag.parse).first
    }

    /// Why sound may be missing. Final once `read()` has returned nil.
    var damage: Damage? {
        if let damage = layout.damage { return damage }
        if isShort { return .shortRead(decoded: duration, promised: promisedDuration) }
        return ffmpeg?.hasFailed == true || trustedLog?.hasTornPacket == true ? .corrupt : nil
    }

    /// What to throw when the file gave no frames at all.
    var reasonForNoSound: AudioError { damage.map { .damaged($0.cause) } ?? .empty }

    private var trustedLog: FFmpegLog? { layout.container.isJudgedByFFmpeg ? ffmpeg?.log : nil }

    private var promisedDuration: Double {
        // WMA's length counts up to two frames of codec delay, of 64 ms each at worst.
        max(layout.promisedDuration, headerDuration, (trustedLog?.promisedDuration ?? 0) - 0.13)
    }

    var isShort: Bool { duration < promisedDuration - Layout.slack }
}
