/// What decoding a whole recording showed.
package struct AudioSummary: Sendable {
    /// Seconds, from the frames that were decoded and not from a header.
    package let duration: Double
    package let sampleRate: Int
    package let channels: Int
    /// The ending that suits the bytes, such as `m4a`: 1 to 8 lower-case letters and digits.
    package let fileEnding: String
    /// The file's own date tag in seconds since 1970; nil if it has none, or one from a clock that was never set.
    package let recorded: Double?
    /// Up to 200 peak levels from start to end, where 255 is full scale.
    package let waveform: [UInt8]
    /// Lower-case phrases that say why audio may be missing. Empty for an intact file.
    package let warnings: [String]
}
