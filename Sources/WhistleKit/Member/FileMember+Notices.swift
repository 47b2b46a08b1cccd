import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    /// Keeps a watch idle in a folder where other files change all the time.
    private static let watchRest: Duration = .milliseconds(50)

    package func notices(includingRead: Bool) throws -> [Notice] {
        try store.read { try $0.notices(for: person, includingRead: includingRead) }
    }

    package func unreadNotices(after last: Notice.ID?) throws -> [Notice] {
        try store.read { try $0.notices(for: person, includingRead: false, after: last) }
    }

    package func claim(_ notices: [Notice]) throws -> [Notice] { try claim(ids: notices.map(\.id)) }

    package func claim(ids: [Notice.ID]) throws -> [Notice] {
        guard let first = ids.min(), let last = ids.max() else { return [] }
        let wanted: Set<Notice.ID> = Set(ids)
        let before: Notice.ID = Notice.ID(max(first.rawValue, 1) - 1)
        return try store.write { database in
            let unread: [Notice] = try database.notices(for: person, includingRead: false, after: before, through: last)
                .filter { wanted.contains($0.id) }
            try database.mark(unread.map(\.id), read: true, for: person)
            return unread
        }
    }

    package func giveBack(_ ids: [Notice.ID]) throws { try store.write { try $0.mark(ids, read: false, for: person) } }

    package func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never {
        let changes: FileWatch = FileWatch(store.path)
        while true {
            do { try look() } catch let error as WhistleError where error.code == .storeBusy {}
            try idle()
            changes.wait()
            Threads.sleep(for: Self.watchRest)
        }
    }
}
