import WhistleSystem

/// Keeps each requester, and all strangers together, to a share of the reads, so that slow ones hold up nobody else.
struct ReadGates: Sendable {
    private struct Share {
        let reads: Gate
        /// One at a time. A write waits for every slice under way, and more of them than cores make each last longer.
        let longReads: Gate
        /// The requests that are reading or waiting to.
        var users: Int = 0
    }

    private let limits: ServerLimits
    private let strangers: Gate
    private let shares: Monitor<[Requester: Share]> = Monitor([:])

    init(limits: ServerLimits) {
        self.limits = limits
        strangers = Gate(width: limits.reads / 2, wait: limits.wait, refusal: .storeBusy)
    }

    func pass<Result>(for requester: Requester, _ body: () throws -> Result) throws -> Result {
        let own: Share = shares.withLock { shares in
            var share: Share = shares[requester] ?? Share(reads: gate(limits.readsPerRequester), longReads: gate(1))
            share.users += 1
            shares[requester] = share
            return share
        }
        defer {
            shares.withLock { shares in
                shares[requester]?.users -= 1
                if shares[requester]?.users == 0 { shares[requester] = nil }
            }
        }
        func read() throws -> Result { try own.longReads.passIfLong(body) }
        return try own.reads.pass { try requester.isMember ? read() : strangers.pass(read) }
    }

    private func gate(_ width: Int) -> Gate { Gate(width: width, wait: limits.wait, refusal: .storeBusy) }
}
