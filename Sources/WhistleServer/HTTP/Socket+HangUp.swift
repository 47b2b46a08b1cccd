import WhistleSystem

extension Socket {
    /// A client may close its side after asking and still read the answer. Work that is as quick as this is done for it.
    private static let alwaysDone: Duration = .milliseconds(250)

    /// Runs `work`, which ends at a checkpoint once the client has gone. The library would learn that only by sending.
    func untilHungUp<Result>(_ work: () throws -> Result) throws -> Result {
        let start: ContinuousClock.Instant = .now
        return try Checkpoint.handled(
            by: { if .now - start > Self.alwaysDone, hasHungUp { throw Refusal.hungUp } }, work)
    }
}

extension Refusal {
    static let hungUp: Refusal = .busy("the work was stopped, since its connection was closed")
}
