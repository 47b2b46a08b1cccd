import WhistleSystem

/// What became of the tunes that were to be added.
package struct TuneReport: Sendable, Codable {
    /// Something to tell about a file whose tunes were kept.
    package struct Warning: Equatable, Sendable, Codable {
        package enum Kind: String, Sendable, Codable {
            /// A title may be wrong, and naming the file's encoding would mend it.
            case encoding
            /// Some of the file could not be read.
            case damage
        }

        package let path: FilePath
        package let kind: Kind
        package let reason: String

        package init(path: FilePath, kind: Kind, reason: String) {
            self.path = path
            self.kind = kind
            self.reason = reason
        }
    }

    package var added: Int = 0
    /// Stored tunes that got a better title, or better notes, from their file.
    package var mended: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []
    package var warnings: [Warning] = []

    package init() {}
}
