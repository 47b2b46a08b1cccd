import WhistleModel
import WhistleStore
import WhistleSystem

/// A host's work on a file. It checks nobody's right to it: that is the file's permissions, or the server's gate.
package struct FileHost: Host {
    let store: Store

    package func invite(_ person: PersonName) throws -> Invitation {
        try Roster(store: store).invite(person, at: nil, mayExist: false)
    }

    package func inviteDevice(of person: PersonName) throws -> Invitation {
        try Roster(store: store).invite(person, at: nil, mayExist: true)
    }

    package func invitees() throws -> InviteeList { InviteeList(invitations: try store.read { try $0.invitees() }) }

    /// Their guest links end too, which would still let them write.
    package func revoke(_ person: PersonName) throws -> Revoked<String> {
        try store.write { database in
            let count: Int = try database.deleteInvitations(of: person)
            guard count > 0 else {
                throw WhistleError(
                    .notFound, "\(person.description.quoted) has no invitation", remedy: .listInvitations)
            }
            try database.deleteGuestLinks(by: person)
            return Revoked(person.description, links: count)
        }
    }

    package func renameGenre(_ old: GenreName, to new: GenreName) throws -> RenamedGenre {
        try store.write { database in
            let genre: Genre = try changeable(old, in: database)
            guard let other = try database.genre(new), other != genre else {
                try database.rename(genre, to: new)
                return RenamedGenre(from: genre.name, to: new.description, merged: false)
            }
            try database.copySubscriptions(from: genre, to: other)
            try database.delete(genre, movingWhistlesTo: other)
            return RenamedGenre(from: genre.name, to: other.name, merged: true)
        }
    }

    package func removeGenre(_ name: GenreName) throws -> RemovedGenre {
        try store.write { database in
            let genre: Genre = try changeable(name, in: database)
            try database.delete(genre, movingWhistlesTo: database.genre(.unknown) ?? database.insert(GenreName.unknown))
            return RemovedGenre(removed: genre.name)
        }
    }

    package func addTunes(in file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        try TuneLibrary(store: store).add(file, named: name, charset: charset)
    }

    package func addStarterTunes() throws -> TuneReport {
        try TuneLibrary(store: store).add(from: [], starter: true, charset: nil) { _ in }
    }

    private func changeable(_ name: GenreName, in database: Database) throws -> Genre {
        let genre: Genre = try database.existingGenre(name)
        guard name.key != GenreName.unknown.key else {
            throw WhistleError(.conflict, "\(genre.name) is where whistles without a genre go, so it stays as it is")
        }
        return genre
    }
}

extension StoreFile {
    package var host: FileHost { FileHost(store: store) }
}
