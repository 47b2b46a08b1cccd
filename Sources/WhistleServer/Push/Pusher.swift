#if Server
    import WhistleKit
    import WhistleSystem

    /// Pushes notifications to their readers' devices, on a thread for each device that has some.
    ///
    /// The store is the queue: each device has its place among the notifications. So nothing is lost to a restart, and
    /// it makes no difference which program stored one.
    struct Pusher: Sendable {
        private struct Queue {
            var isBusy: Bool = false
            /// Doubles with each failure in a row.
            var pause: Duration = .zero
            var nextTry: ContinuousClock.Instant?
            /// Kept here too, so that a store that cannot be written causes no repeats.
            var lastSent: Notice.ID?
        }

        /// More than this at once, as after an import, are pushed as their number.
        private static let longestBacklog: Int = 20
        /// A `watch` or an open Inbox marks a notification read at once, whether or not anyone is there to see it.
        private static let readSeconds: Int = 60
        private static let pauses: ClosedRange<Duration> = .seconds(1)...(.seconds(15 * 60))

        let sender: PushSender
        let warn: @Sendable (String) -> Void
        private let queues: Monitor<[String: Queue]> = Monitor([:])
        /// All count against one name, since the limit is the server's.
        private let threads: Quota = Quota(limit: 16, noun: "pushes")

        /// Looks for work at each beat, until the pulse stops.
        func run(on pulse: Pulse) {
            var seen: Int?
            while let beat = pulse.next(after: seen, timeout: Self.pauses.lowerBound) {
                seen = beat
                for device in (try? sender.store.readFile { try $0.pushDevices.withNews() }) ?? [] {
                    queues.withLock { queues in
                        let queue: Queue = queues[device.endpoint] ?? Queue()
                        guard !queue.isBusy, queue.nextTry.map({ $0 <= .now }) ?? true else { return }
                        let hasStarted: Bool = inBackground { self.work(on: queue, of: device) }
                        queues[device.endpoint, default: queue].isBusy = hasStarted
                    }
                }
            }
        }

        func sendTest(to device: PushDevice) throws(Refusal) {
            guard inBackground({ _ = self.send(.test, to: device) }) else { throw .busy("the server is busy pushing") }
        }

        private func work(on before: Queue, of device: PushDevice) {
            var queue: Queue = before
            let wait: Duration?
            do { wait = try sendNews(to: device, lastSent: &queue.lastSent) } catch { wait = .zero }
            queue.pause = min(max(queue.pause * 2, Self.pauses.lowerBound), Self.pauses.upperBound)
            queue.nextTry = .now + max(queue.pause, wait ?? .zero)
            queues.withLock { $0[device.endpoint] = wait == nil ? nil : queue }
        }

        /// Returns nil when all is sent, and else the least time until the next try.
        private func sendNews(to device: PushDevice, lastSent: inout Notice.ID?) throws -> Duration? {
            while true {
                if let id = lastSent {
                    try sender.store.writeFile { try $0.pushDevices.markSent(through: id, to: device) }
                }
                let news: [Notice] = try sender.store.readFile { try $0.pushDevices.news(for: device) }
                guard let last = news.last else { return nil }
                let fresh: [Notice] = news.filter {
                    $0.created + ($0.isRead ? Self.readSeconds : PushSender.lifeSeconds) > .now
                }
                let next: Notice? = fresh.count > Self.longestBacklog ? nil : fresh.first
                let message: PushMessage = next.map(PushMessage.init) ?? PushMessage(summingUp: fresh)
                if !fresh.isEmpty, let wait = send(message, to: device) { return wait }
                lastSent = (next ?? last).id
            }
        }

        /// Returns how long to wait if the message should be sent again.
        private func send(_ message: PushMessage, to device: PushDevice) -> Duration? {
            switch sender.send(message, to: device) {
            case .taken: break
            case .gone: try? sender.store.writeFile { try $0.pushDevices.remove(device.id) }
            case .refused(let cause): warn("a push to a device of \(device.person) was dropped: \(cause)")
            case .deferred(let cause, let wait):
                let until: String = wait > .zero ? "; it asks for a pause of \(wait.components.seconds) seconds" : ""
                warn("a push to a device of \(device.person) failed: \(cause)\(until)")
                return wait
            }
            return nil
        }

        /// False if there is no thread to spare.
        private func inBackground(_ work: @escaping @Sendable () -> Void) -> Bool {
            guard let slot = try? threads.take(for: .nobody) else { return false }
            return Threads.detach { withExtendedLifetime(slot, work) }
        }
    }

    /// What the page's service worker shows.
    struct PushMessage: Encodable, Sendable {
        static let test: PushMessage = PushMessage(
            body: "Notifications work on this device.", tag: "test", path: "#/inbox")

        /// Even with every character escaped, this fits the 4 kB of a push.
        private static let longestBody: Int = 500

        let body: String
        /// A message replaces one with the same tag, so one that is sent twice is seen once.
        let tag: String
        /// What a tap opens, within the page.
        let path: String
    }

    extension PushMessage {
        init(_ notice: Notice) {
            let scalars: String.UnicodeScalarView = notice.summary.unicodeScalars
            body = String(scalars: scalars.prefix(Self.longestBody)) + (scalars.count > Self.longestBody ? "…" : "")
            tag = "notice-\(notice.id)"
            path = "#/whistles/\(notice.whistleID)"
        }

        init(summingUp notices: [Notice]) {
            self.init(body: "You have \(notices.count.counting("new notification")).", tag: "many", path: "#/inbox")
        }
    }
#endif
