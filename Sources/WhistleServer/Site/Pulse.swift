import WhistleSystem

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
