/// Why sound could not be read, written, recorded or played. A failed read or write of a file is a `SystemError`.
///
/// Descriptions are lower-case causes, without the file's name.
package enum AudioError: Error, Equatable, CustomStringConvertible {
    /// There are no bytes, or a header with no sound after it.
    case empty
    /// A picture, text, a playlist, a video without sound.
    case notAudio
    /// A kind of audio file, of which nothing could be decoded; with the cause.
    case damaged(String)
    case tooLong
    /// Past `SampleLimit.samples`.
    case tooManySamples
    /// Only ffmpeg handles this kind of file, and it is not installed.
    case needsFFmpeg(String)
    /// The part starts at or after the end of a recording of this many seconds.
    case partOutOfRange(duration: Double)
    /// With why each program that was tried failed.
    case noMicrophone([String])
    /// With why each program that was tried failed.
    case noPlayer([String])
    /// The named program made no progress, and was stopped.
    case helperStalled(String)
    case cannotEncode(String)

    static let protected: AudioError = .damaged("it is protected by DRM, so only its seller's player can read it")
    static let tooManyParts: AudioError = .damaged("it is made of more parts than any recording")

    /// Why each recorder or player failed. The description has only the first.
    package var attempts: [String] {
        switch self {
        case .noMicrophone(let attempts), .noPlayer(let attempts): attempts
        default: []
        }
    }

    package var description: String {
        switch self {
        case .empty: "it is empty: there is no sound in it"
        case .notAudio: "it is not audio"
        case .damaged(let cause): self == .protected ? cause : "it is damaged: \(cause)"
        case .tooLong: "it is too long"
        case .tooManySamples:
            "its rate × channels × length is past the limit of \(SampleLimit.samples / 1_000_000) million samples"
        case .needsFFmpeg(let kind): "\(kind) needs ffmpeg, which is not installed (sudo apt install ffmpeg)"
        case .partOutOfRange(let duration): "that part is past the end: the recording lasts \(duration.secondsText)"
        case .noMicrophone: "no microphone could be opened (\(attempts.first ?? ""))"
        case .noPlayer: "no player works (\(attempts.first ?? ""))"
        case .helperStalled(let program): "\(program) hung and was stopped"
        case .cannotEncode(let cause): "it cannot be encoded: \(cause)"
        }
    }
}

/// A helper program was killed, or could not read its input. That says nothing about the file.
package struct HelperFailure: Error, CustomStringConvertible {
    package let description: String

    init(_ program: String, cause: String) { description = "\(program) did not finish: \(cause)" }
}

extension Double {
    /// `2.5 s`
    var secondsText: String { "\((self * 10).rounded() / 10) s" }
}
