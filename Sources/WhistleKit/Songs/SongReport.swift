import WhistleModel

/// What became of the files that were to be learnt.
package struct SongReport: Sendable, Encodable {
    package var added: Int = 0
    /// The songs that were learnt again, or followed to another place.
    package var updated: Int = 0
    package var skipped: [PassedOver] = []
    package var failed: [PassedOver] = []

    /// Those of `updated` that were followed.
    package var moved: Int = 0
    /// The songs that were up to date.
    package var known: [PassedOver] = []
    /// The songs whose files are gone. They are kept, since a drive may only be unplugged.
    package var missing: [PassedOver] = []
    /// The files that were learnt, though some of their sound may be lost.
    package var warnings: [PassedOver] = []

    private enum CodingKeys: CodingKey { case added, updated, skipped, failed }
}
