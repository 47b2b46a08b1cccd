import WhistleKit
import WhistleSystem

/// Tries the waiting whistles again whenever the library has grown, each as its author, and so with what they may see.
///
/// It has a thread and a connection of its own, takes no request's turn, and pauses while any sound is decoded for one.
struct SecondTries: Sendable {
    /// The newest that wait. It bounds the work that one solution causes.
    private static let mostWhistles: Int = 1_000
    /// A library that has not grown for this long is no longer being added to.
    private static let settlingTime: Duration = .seconds(2)
    private static let pause: Duration = .milliseconds(100)

    private struct Stopped: Error {}

    private let site: Site
    private let file: StoreFile
    private let additionsAtStart: Int

    init(on site: Site) throws {
        self.site = site
        file = site.store.apart
        additionsAtStart = try file.libraryAdditions()
    }

    /// Works until the site's pulse stops.
    func run() {
        var tried: Int = additionsAtStart
        var seen: Int = additionsAtStart
        while (try? rest(for: Self.settlingTime)) != nil {
            guard let additions = try? file.libraryAdditions() else { continue }
            if additions == seen, additions != tried, (try? tryAll()) != nil { tried = additions }
            seen = additions
        }
    }

    private func tryAll() throws {
        for (id, author) in try file.waitingWhistles(limit: Self.mostWhistles) {
            try giveWay()
            let start: ContinuousClock.Instant = .now
            do {
                try Checkpoint.handled(by: giveWay) { try file.member(author).tryAgain(id) }
            } catch  where (error as? WhistleError)?.code != .storeBusy {
                // One that has no melody, or is gone, costs only itself. A lock leads to another round.
            }
            // It rests as long as it worked.
            try rest(for: min(.now - start, Self.settlingTime))
        }
    }

    private func giveWay() throws { while !site.decodes.isIdle { try rest(for: Self.pause) } }

    private func rest(for time: Duration) throws {
        Threads.sleep(for: time)
        guard site.pulse.next(after: nil, timeout: .zero) != nil else { throw Stopped() }
    }
}
