extension Layout {
    /// Whether ffmpeg can be left to read and seek in the file: it takes a big-endian WAV for noise, and AMR needs help.
    var suitsFFmpeg: Bool { !isBigEndianWAV && !holdsAMR }

    /// Why the file cannot be read where there is no ffmpeg, given what libsndfile said if it was asked.
    func failureWithoutFFmpeg(after refusal: SoundFile.Failure?) -> AudioError {
        if let refusal, !refusal.isUnsupported { return .damaged(damage?.cause ?? refusal.message) }
        let isUsuallyRead: Bool = refusal != nil || [.ogg, .mp3].contains(container)
        return .needsFFmpeg((isUsuallyRead ? "this kind of " : "") + ending.uppercased())
    }
}
