import WhistleAudio
import WhistleCore
import WhistleSystem

/// Storing, finding, hearing, changing, sharing and deleting whistles.
package protocol WhistleActions {
    /// Refuses what is sure to fail, such as an unknown genre, before anyone makes a take for nothing.
    ///
    /// A store that is merely locked or out of reach passes: the tune may not wait, and the take can be kept in a file.
    func checkBeforeRecording(_ details: WhistleDetails) throws

    /// Stores `input` as a new whistle, and tells the followers of its genre. A repeat with the same key stores nothing,
    /// and returns the same whistle. `sending` is told how many bytes have gone over a network.
    func record(_ input: AudioInput, _ details: WhistleDetails, key: IdempotencyKey?, sending: (Progress) -> Void)
        throws -> Recorded

    /// Makes a new whistle of a part of another, with its genre, comments, privacy and date. The other stays as it is.
    func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded

    /// One of this person's own whistles whose original has this hash, if there is one.
    func ownWhistles(sha256: [UInt8]) throws -> WhistleList

    func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage

    /// Hands `body` every whistle that matches, in order and in batches, with no lock held while it runs.
    func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws

    func detail(of id: Whistle.ID) throws -> WhistleDetail

    /// Writes the part to the empty file `output`, and returns the seconds written. The original is never cut.
    func writeSound(of id: Whistle.ID, as format: ExportFormat, part: AudioPart, into output: File) throws -> Double

    /// A file without a name that holds the part, and where in that file it is.
    func soundForPlaying(_ id: Whistle.ID, part: AudioPart) throws -> (file: File, part: AudioPart)

    /// A whistle that turns public, or moves to another genre, is announced there.
    func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> WhistleList

    /// The whistles, if this person may delete them all: for asking before `delete`.
    func deletable(_ ids: [Whistle.ID]) throws -> WhistleList

    /// Deletes the whistles with their suggestions, notifications and audio.
    func delete(_ ids: [Whistle.ID]) throws -> Deleted<Whistle>

    /// Makes a link for guests; earlier ones keep working.
    func share(_ id: Whistle.ID) throws -> GuestLink

    /// Ends all of the whistle's links for guests. What they suggested stays.
    func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID>
}
