import WhistleSystem

/// Keeps each requester, and all strangers together, to a share of the reads, so that slow ones hold up nobody else.
struct ReadGates: Sendable {
    private let limits: ServerLimits
    private let strangers: Gate
    /// The gate of each requester who is reading or waiting to, and how many of their requests are.
    private let gates: Monitor<[Requester: (gate: Gate, users: Int)]> = Monitor([:])

    init(limits: ServerLimits) {
        self.limits = limits
        strangers = Gate(width: limits.reads / 2, wait: limits.wait, refusal: .storeBusy)
    }

    func pass<Result>(for requester: Requester, _ body: () throws -> Result) throws -> Result {
        let own: Gate = gates.withLock { gates in
            let gate: Gate =
                gates[requester]?.gate ?? Gate(width: limits.readsPerRequester, wait: limits.wait, refusal: .storeBusy)
            gates[requester, default: (gate, 0)].users += 1
            return gate
        }
        defer {
            gates.withLock { gates in
                gates[requester]?.users -= 1
                if gates[requester]?.users == 0 { gates[requester] = nil }
            }
        }
        return try own.pass { try requester.isMember ? body() : strangers.pass(body) }
    }
}
