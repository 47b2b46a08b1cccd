/// What to change in a whistle; nil leaves a field as it is.
package struct WhistleEdit: Sendable {
    package var genre: GenreName?
    package var comments: Comments?
    package var recorded: Timestamp?
    package var isPrivate: Bool?
    /// Refuses the edit unless the whistle still has this version.
    package var expectedVersion: Int?

    package init() {}

    /// The JSON names of the fields that are given.
    package var fields: [String] {
        let given: KeyValuePairs<String, Bool> = [
            "genre": genre != nil, "comments": comments != nil, "recorded": recorded != nil,
            "private": isPrivate != nil,
        ]
        return given.filter(\.value).map(\.key)
    }
}

extension Whistler {
    /// Edits all of the whistles or none. One that turns public, or moves to another genre, is announced there.
    package func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> [Whistle] {
        guard !edit.fields.isEmpty else {
            throw WhistleError.usage(
                "there is nothing to change", remedy: "Give --genre, --comments, --recorded, --private or --public.")
        }
        return try store.write { database in
            let genre: Genre? = try edit.genre.map { try self.genre($0, in: database) }
            return try ids.withoutRepeats.map { id in
                let before: Whistle = try ownWhistle(id, in: database)
                if let version = edit.expectedVersion { try require(version, of: before, in: database) }
                try database.update(
                    before, genre: genre, comments: edit.comments, recorded: edit.recorded, isPrivate: edit.isPrivate)
                try database.addRevision(of: before, changing: edit.fields)
                let after: Whistle = try database.whistle(id, for: PersonName(stored: before.author)) ?? before
                if after.genre != before.genre || before.isPrivate { try database.announce(id, by: person) }
                return after
            }
        }
    }

    /// The whistles, if this person may delete them all: for asking before `delete`.
    package func deletable(_ ids: [Whistle.ID]) throws -> [Whistle] {
        try store.read { database in try ids.withoutRepeats.map { try ownWhistle($0, in: database) } }
    }

    /// Deletes all of the whistles or none, with their suggestions, notifications and audio.
    @discardableResult
    package func delete(_ ids: [Whistle.ID]) throws -> [Whistle.ID] {
        try store.write { database in
            for id in ids.withoutRepeats { try database.delete(ownWhistle(id, in: database)) }
            try database.eraseSomeUnusedAudio()
        }
        // The whistles are gone. If the rest of a large recording cannot be erased now, the next writer does it.
        store.sweep()
        return ids.withoutRepeats
    }

    private func require(_ version: Int, of whistle: Whistle, in database: Database) throws {
        guard whistle.version != version else { return }
        let changed: Set<String> = try database.fieldsChanged(in: whistle.id, after: version)
        let changes: [String] = whistle.json.members.filter { changed.contains($0.key) }.map { key, value in
            let title: JSON = key == "solution" ? value["title"] : value
            return "\(key) is now \(String(json: title)?.quoted ?? title.text)"
        }
        throw WhistleError(
            .conflict,
            "whistle \(whistle.id) is at version \(whistle.version), not \(version)"
                + (changes.isEmpty ? "" : ": " + changes.listed()),
            remedy: "Look at it again, then repeat the edit with version \(whistle.version).")
    }
}
