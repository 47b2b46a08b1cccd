import WhistleCore
import WhistleModel
import WhistleStore

extension FileMember {
    package func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> WhistleList {
        guard !edit.fields.isEmpty else {
            throw WhistleError(.usage, "there is nothing to change", remedy: .chooseAChange)
        }
        let edited: [Whistle] = try store.write { database in
            let genre: Genre? = try edit.genre.map(database.existingGenre)
            return try ids.withoutRepeats.map { id in
                let before: Whistle = try ownWhistle(id, in: database)
                if let version = edit.expectedVersion { try require(version, of: before, in: database) }
                try database.update(
                    before, genre: genre, comments: edit.comments, recorded: edit.recorded?.first,
                    isPrivate: edit.isPrivate)
                try database.addRevision(of: before, changing: edit.fields)
                let after: Whistle = try database.whistle(id, for: PersonName(stored: before.author)) ?? before
                if after.genre != before.genre || before.isPrivate { try database.announce(id, by: person) }
                return after
            }
        }
        return WhistleList(whistles: edited)
    }

    package func deletable(_ ids: [Whistle.ID]) throws -> WhistleList {
        try store.read { database in
            WhistleList(whistles: try ids.withoutRepeats.map { try deletableWhistle($0, in: database) })
        }
    }

    package func delete(_ ids: [Whistle.ID]) throws -> Deleted<Whistle> {
        try store.write { database in
            for id in ids.withoutRepeats { try database.delete(deletableWhistle(id, in: database)) }
        }
        // The whistles are gone. If the rest of a large recording cannot be erased now, the next writer does it.
        store.sweep()
        return Deleted(deleted: ids.withoutRepeats)
    }

    private func require(_ version: Int, of whistle: Whistle, in database: Database) throws {
        guard whistle.version != version else { return }
        let changed: Set<Whistle.Field> = try database.fieldsChanged(in: whistle.id, after: version)
        let changes: [String] = Whistle.Field.allCases.filter(changed.contains).map { field in
            let value: String? = field == .isPrivate ? whistle[field] : whistle[field]?.quoted
            return "\(field.rawValue) is now \(value ?? "null")"
        }
        throw WhistleError(
            .conflict,
            "whistle \(whistle.id) is at version \(whistle.version), not \(version)"
                + (changes.isEmpty ? "" : ": " + changes.listed()),
            remedy: "Look at it again, then repeat the edit with version \(whistle.version).")
    }
}
