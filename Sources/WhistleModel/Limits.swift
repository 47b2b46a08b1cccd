import WhistleSystem

/// How large things may be. The limits on tunes belong to their readers, in `NotationLimit`.
package enum Limits {
    package static let recordingSeconds: Double = 2 * 60 * 60
    package static let recordingBytes: Int = 500 << 20
    package static let songSeconds: Double = 6 * 60 * 60
    package static let commentsLength: Int = 10_000
    package static let titleLength: Int = 1_000
    package static let nameLength: Int = 100
    package static let searchLength: Int = 1_000

    /// The most bytes that one character may take. A character can hold any number of accents; the longest emoji
    /// takes 35 bytes.
    package static let bytesPerCharacter: Int = 40
}

/// This release of whistle.
package enum Release {
    package static let version: String = "3.0.0"
}

extension Environment {
    /// How long to wait for a file that is locked or a server that is busy, if the person has said.
    package var lockTimeout: Duration? {
        self["WHISTLE_LOCK_TIMEOUT"].flatMap(Double.init).flatMap { (0...86_400).contains($0) ? .seconds($0) : nil }
    }
}
