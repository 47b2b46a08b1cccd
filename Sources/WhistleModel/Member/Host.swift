import WhistleCore
import WhistleSystem

/// Someone who looks after the circle: whoever has the store's file, or on a server a member who was made a host.
package protocol Host: Sendable {
    /// Makes a link for a name that is not in the store. One for a known name would open their private whistles.
    func invite(_ person: PersonName) throws -> Invitation

    func invitees() throws -> InviteeList

    /// Ends every link of `person` at once. What they stored stays.
    func revoke(_ person: PersonName) throws -> Revoked<String>

    /// Renames a genre. If the new name is another genre's, the two become one.
    func renameGenre(_ old: GenreName, to new: GenreName) throws -> RenamedGenre

    /// Removes a genre, and moves its whistles to Unknown.
    func removeGenre(_ name: GenreName) throws -> RemovedGenre

    /// Adds the tunes in one file or archive. `charset` is that of text which declares none.
    func addTunes(in file: File, named name: FilePath, charset: Charset?) throws -> TuneReport

    func addStarterTunes() throws -> TuneReport
}
