import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    package func genres() throws -> GenreList {
        GenreList(genres: try store.read { try $0.genreSummaries(for: person) })
    }

    package func genreNames() throws -> [String] { try store.read { try $0.genreNames() } }

    package func addGenre(_ name: GenreName) throws -> AddedGenre {
        try store.write { database in
            if let known = try database.genre(name) { return AddedGenre(name: known.name, added: false) }
            return AddedGenre(name: try database.insert(name).name, added: true)
        }
    }

    package func subscriptions() throws -> Subscriptions { try store.read(subscriptions(in:)) }

    package func follow(_ change: SubscriptionChange) throws -> Subscriptions {
        try store.write { database in
            let names: [GenreName] =
                change.coversAll ? try database.genreNames().map(GenreName.init(_:)) : change.genres ?? []
            for genre in try names.map(database.existingGenre) {
                try change.isFollowed
                    ? database.subscribe(person, to: genre) : database.unsubscribe(person, from: genre)
            }
            if change.coversAll { try database.setFollowsNewGenres(change.isFollowed, for: person) }
            return try subscriptions(in: database)
        }
    }

    private func subscriptions(in database: Database) throws -> Subscriptions {
        try Subscriptions(genres: database.subscriptions(of: person), followsNew: database.followsNewGenres(person))
    }

    package func people() throws -> PersonList { PersonList(people: try store.read { try $0.people(for: person) }) }

    package func statistics() throws -> Statistics { try store.read { try $0.statistics(for: person) } }

    /// Keeps a watch idle in a folder where other files change all the time.
    private static let watchRest: Duration = .milliseconds(50)

    package func notices(includingRead: Bool) throws -> [Notice] {
        try notices(includingRead: includingRead, after: nil)
    }

    package func notices(includingRead: Bool, after last: Notice.ID?) throws -> [Notice] {
        try store.read { try $0.notices(for: person, includingRead: includingRead, after: last) }
    }

    package func claim(_ notices: [Notice]) throws -> [Notice] { try claim(ids: notices.map(\.id)) }

    package func claim(ids: [Notice.ID]) throws -> [Notice] {
        guard let first = ids.min(), let last = ids.max() else { return [] }
        let wanted: Set<Notice.ID> = Set(ids)
        let before = Notice.ID(max(first.rawValue, 1) - 1)
        return try store.write { database in
            let unread: [Notice] = try database.notices(for: person, includingRead: false, after: before, through: last)
                .filter { wanted.contains($0.id) }
            try database.mark(unread.map(\.id), read: true, for: person)
            return unread
        }
    }

    package func giveBack(_ ids: [Notice.ID]) throws { try store.write { try $0.mark(ids, read: false, for: person) } }

    package func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never {
        let changes = FileWatch(store.path)
        while true {
            do { try look() } catch let error as WhistleError where error.code == .storeBusy {}
            try idle()
            changes.wait()
            Threads.sleep(for: Self.watchRest)
        }
    }

    /// Enough of a song to check a match by ear, and too little to carry the song off.
    private static let songMinutesADay: Int = 2

    /// Counts a part of a song as sent to this person, or refuses it. What they were sent already is free.
    package func countAsHeard(_ part: Range<Double>, of song: Song.ID) throws {
        let yesterday: Timestamp = .now + -24 * 60 * 60
        try store.write { database in
            let heard: [Range<Double>] = try database.excerpts(of: song, heardBy: person, since: yesterday)
            guard !heard.contains(where: { $0.clamped(to: part) == part }) else { return }
            var seconds: Double = 0
            var end: Double = 0
            for each in (heard + [part]).sorted(by: { $0.lowerBound < $1.lowerBound }) where each.upperBound > end {
                seconds += each.upperBound - max(each.lowerBound, end)
                end = each.upperBound
            }
            guard seconds.rounded(places: 3) <= Double(Self.songMinutesADay * 60) else {
                throw WhistleError(
                    .forbidden, "a server plays you only \(Self.songMinutesADay) minutes of one song in a day",
                    remedy: "The parts that you have heard still play.")
            }
            try database.insertExcerpt(part, of: song, heardBy: person, forgotten: yesterday)
        }
    }

    package func share(_ id: Whistle.ID) throws -> GuestLink { try share(id, near: nil) }

    package func share(_ id: Whistle.ID, near address: ServerAddress?) throws -> GuestLink {
        let token: String = Roster.newToken()
        return try store.write { database in
            let whistle: Whistle = try ownWhistle(id, in: database)
            guard !whistle.isPrivate else {
                throw WhistleError(.conflict, "whistle \(id) is private, so it can have no guests", remedy: .makePublic)
            }
            try database.insertGuestLink(to: whistle, tokenHash: SHA256.hash(token.utf8))
            return GuestLink(token: token, address: try database.linkAddress(near: address))
        }
    }

    package func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID> {
        Revoked(id, links: try store.write { try $0.deleteGuestLinks(to: ownWhistle(id, in: $0)) })
    }
}
