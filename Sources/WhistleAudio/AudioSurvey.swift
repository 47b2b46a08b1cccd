import WhistleSystem

/// What this machine has for working with sound.
package struct AudioSurvey: Sendable {
    /// Such as `1.2.0`.
    package let libsndfileVersion: String
    package let ffmpeg: FilePath?
    /// The installed recorders, in the order in which they are tried.
    package let recorders: [String]
    /// The installed players, in the order in which they are tried.
    package let players: [String]
}
