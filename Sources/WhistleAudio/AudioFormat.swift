/// A format that can be written. The raw value is its usual ending.
package enum AudioFormat: String, CaseIterable, Sendable {
    case wav
    case flac
    case ogg
    case opus
    case mp3
    case m4a

    package var mediaType: String {
        switch self {
        case .wav: "audio/wav"
        case .flac: "audio/flac"
        case .ogg, .opus: "audio/ogg"
        case .mp3: "audio/mpeg"
        case .m4a: "audio/mp4"
        }
    }
}
