import Synchronization
import WhistleSystem

extension Whistler {
    /// Keeps a watch idle in a folder where other files change all the time.
    private static let watchRest: Duration = .milliseconds(50)
    private static let deliveryGrace: Duration = .milliseconds(100)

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

    /// Claims unread notifications for `deliver`. If that fails, or a signal ends the program first, they stay unread.
    @discardableResult
    package func deliverNotices(limit: Int? = nil, _ deliver: ([Notice]) throws -> Void) throws -> [Notice] {
        let pending: Mutex<[Notice]> = Mutex([])
        let giveBack: @Sendable () -> Void = {
            // A signal can come between the last byte of a delivery and the word that it is done.
            if pending.withLock({ !$0.isEmpty }) { Threads.sleep(for: Self.deliveryGrace) }
            pending.withLock { notices in
                if !notices.isEmpty { try? store.write { [notices] in try $0.mark(notices, read: false) } }
            }
        }
        return try Interrupts.cleaningUp(with: giveBack) {
            let claimed: [Notice] = try pending.withLock { notices in
                notices = try claimNotices(limit: limit)
                return notices
            }
            try deliver(claimed)
            pending.withLock { $0 = [] }
            return claimed
        }
    }

    /// Hands `deliver` each unread notification, and then each new one, until it throws.
    ///
    /// `react` is called after each delivery, and with nil before each wait.
    package func watch(_ deliver: (Notice) throws -> Void, react: (Notice?) -> Void) throws -> Never {
        let changes: FileWatch = FileWatch(store.path)
        while true {
            var delivered: Notice?
            do {
                delivered = try deliverNotices(limit: 1) { for notice in $0 { try deliver(notice) } }.first
            } catch let error as WhistleError where error.code == .storeBusy {
                // A watch outlasts another program's lock.
            }
            react(delivered)
            guard delivered == nil else { continue }
            changes.wait()
            Threads.sleep(for: Self.watchRest)
        }
    }
}
