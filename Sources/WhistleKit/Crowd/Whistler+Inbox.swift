import WhistleSystem

extension Whistler {
    /// A store on a network gives no word of changes, so a watch also looks this often.
    private static let watchInterval: Duration = .milliseconds(750)
    /// Keeps a watch idle in a folder where other files change all the time.
    private static let watchRest: Duration = .milliseconds(50)

    /// This person's notifications, oldest first, without marking them read.
    package func notices(includingRead: Bool, after: Identifier<Notice>? = nil) throws -> [Notice] {
        try store.read { try $0.notices(for: person, includingRead: includingRead, after: after) }
    }

    /// Marks unread notifications as read and returns them, oldest first. Of several readers, one gets each.
    package func claimNotices(limit: Int? = nil) throws -> [Notice] {
        guard try !store.read({ try $0.notices(for: person, includingRead: false, limit: 1).isEmpty }) else {
            return []
        }
        return try store.write { database in
            let notices: [Notice] = try database.notices(for: person, includingRead: false, limit: limit)
            try database.mark(notices, read: true)
            return notices
        }
    }

    /// Runs `deliver`, and if it fails makes the claimed notifications unread again.
    package func delivering(_ claimed: [Notice], _ deliver: () throws -> Void) throws {
        do {
            try deliver()
        } catch {
            if !claimed.isEmpty { try? store.write { try $0.mark(claimed, read: false) } }
            throw error
        }
    }

    /// Hands `deliver` each unread notification, and then each new one, until an interrupt is pending.
    package func watch(_ deliver: (Notice) throws -> Void, whileIdle: () -> Void) throws {
        let folder: FolderWatch = FolderWatch((store.path.resolved ?? store.path).parent)
        while !Interrupts.isPending {
            do {
                if let notice = try claimNotices(limit: 1).first {
                    try delivering([notice]) { try deliver(notice) }
                    continue
                }
            } catch let error as WhistleError where error.code == .storeBusy {
                // A watch outlasts another program's lock.
            }
            whileIdle()
            folder.wait(timeout: Self.watchInterval, orInputOn: Interrupts.alarms)
            Threads.sleep(for: Self.watchRest)
        }
    }
}
