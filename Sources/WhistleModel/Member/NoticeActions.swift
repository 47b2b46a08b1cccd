import Synchronization
import WhistleCore
import WhistleSystem

/// A person's notifications.
package protocol NoticeActions: Sendable {
    /// Oldest first. It marks none of them read.
    func notices(includingRead: Bool) throws -> [Notice]

    /// Marks those of the notifications read that are unread, and returns them. Of several readers, one gets each.
    func claim(_ notices: [Notice]) throws -> [Notice]

    /// Makes claimed notifications unread again, since they were never shown.
    func giveBack(_ ids: [Notice.ID]) throws

    /// Calls `look` at once and whenever there may be a new notification, and `idle` every second or so, until one of
    /// them throws. It outlasts a lock on the file, and a server that goes away for a while.
    func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never
}

extension NoticeActions {
    /// A signal can come between the last byte of a delivery and the word that it is done.
    private static var deliveryGrace: Duration { .milliseconds(100) }

    /// Claims the notifications for `show`. If that fails, or a signal ends the program first, they stay unread.
    @discardableResult
    package func deliver(_ unread: [Notice], to show: ([Notice]) throws -> Void) throws -> [Notice] {
        let pending: Mutex<[Notice]> = Mutex([])
        let giveBackPending: @Sendable () -> Void = {
            if pending.withLock({ !$0.isEmpty }) { Threads.sleep(for: Self.deliveryGrace) }
            pending.withLock { if !$0.isEmpty { try? giveBack($0.map(\.id)) } }
        }
        return try Interrupts.cleaningUp(with: giveBackPending) {
            let claimed: [Notice] = try pending.withLock { notices in
                if !unread.isEmpty { notices = try claim(unread) }
                return notices
            }
            try show(claimed)
            pending.withLock { $0 = [] }
            return claimed
        }
    }

    /// Hands `show` each unread notification, and then each new one, until it throws. `react` follows each.
    package func watch(_ show: (Notice) throws -> Void, react: (Notice) -> Void, idle: () -> Void) throws -> Never {
        // One whose claim was lost on the way to a server is still unread there, and must not be shown again.
        var shown: Set<Notice.ID> = []
        try awaitNotices {
            let unread: [Notice] = try notices(includingRead: false)
            shown.formIntersection(unread.map(\.id))
            for notice in unread {
                let isNew: Bool = !shown.contains(notice.id)
                let claimed: [Notice] = try deliver([notice]) { if isNew, !$0.isEmpty { try show(notice) } }
                guard isNew, !claimed.isEmpty else { continue }
                shown.insert(notice.id)
                react(notice)
            }
        } idle: {
            idle()
        }
    }
}
