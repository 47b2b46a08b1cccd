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

package struct InviteeList: Sendable, Codable {
    package let invitations: [Invitee]

    package init(invitations: [Invitee]) { self.invitations = invitations }
}

package struct RenamedGenre: Sendable, Codable {
    package let from: String
    package let to: String
    package let merged: Bool

    package init(from: String, to: String, merged: Bool) {
        self.from = from
        self.to = to
        self.merged = merged
    }
}

package struct RemovedGenre: Sendable, Codable {
    package let removed: String

    package init(removed: String) { self.removed = removed }
}

/// Whom to invite, or to revoke.
package struct NamedPerson: RequestBody {
    package let name: String

    package enum CodingKeys: CodingKey, CaseIterable { case name }

    package init(_ person: PersonName) { name = person.description }
}
