import WhistleKit
import WhistleSystem

/// One person's unread notifications as server-sent events. It marks none of them read.
final class NoticeStream {
    /// A comment, which keeps the connection from counting as idle, here and in a proxy.
    private static let keepAlive: String = ":\n\n"

    private let site: Site
    private let token: String
    private let slot: Quota.Slot
    private var lastNotice: Identifier<Notice>?
    private var lastBeat: Int?
    private var lastSent: ContinuousClock.Instant?

    init(for visitor: Visitor, after lastNotice: Identifier<Notice>?, on site: Site) throws(Refusal) {
        guard let token = visitor.token else { throw .uninvited }
        self.site = site
        self.token = token
        self.lastNotice = lastNotice
        slot = try site.streams.take(for: visitor.person)
    }

    /// The next events, or none after a short wait. Nil when the invitation is revoked or the server stops.
    func next() -> String? {
        let quietTime: Duration = site.limits.idleTime / 3
        guard let beat = site.pulse.next(after: lastBeat, timeout: quietTime) else { return nil }
        lastBeat = beat
        let notices: [Notice]
        do {
            let visitor = try Visitor(token: token, in: site.store)
            guard visitor.isInvited else { return nil }
            notices = try site.store.read(for: .member(key: visitor.person.key)) {
                try $0.member(visitor.person).notices(includingRead: false, after: lastNotice)
            }
        } catch {
            guard Refusal(error).status == .serviceUnavailable else { return nil }
            notices = []
        }
        lastNotice = notices.last?.id ?? lastNotice
        if notices.isEmpty, let lastSent, .now - lastSent < quietTime { return "" }
        lastSent = .now
        return notices.isEmpty
            ? Self.keepAlive : try? notices.map { "id: \($0.id)\ndata: \(try $0.jsonText())\n\n" }.joined()
    }
}

/// Wakes the open event streams whenever the store may have changed.
struct Pulse: Sendable {
    /// How many beats there have been; nil once the server stops.
    private let beats: Monitor<Int?> = Monitor(0)

    func beat() { beats.update(wakingAll: true) { $0? += 1 } }

    func stop() { beats.update(wakingAll: true) { $0 = nil } }

    /// Waits for a beat after the one that was `seen`, and returns the latest; nil once the server stops.
    func next(after seen: Int?, timeout: Duration) -> Int? {
        var latest: Int?
        _ = beats.wait(atMost: timeout) { beats in
            latest = beats
            return beats == nil || beats != seen
        }
        return latest
    }
}
