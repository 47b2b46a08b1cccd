import WhistleSystem

/// Keeps each requester, and all strangers together, to a share of the reads, so that slow ones hold up nobody else.
struct ReadGates: Sendable {
    private struct Allowance {
        let reads: Gate
        /// One at a time. A write waits for every slice under way, and more of them than cores make each last longer.
        let longReads: Gate
        /// The requests that are reading or waiting to.
        var users: Int = 0
    }

    private let limits: ServerLimits
    private let strangers: Gate
    private let allowances: Monitor<[Requester: Allowance]> = Monitor([:])

    init(limits: ServerLimits) {
        self.limits = limits
        strangers = Gate(width: limits.reads / 2, wait: limits.wait, refusal: .storeBusy)
    }

    func pass<Result>(for requester: Requester, _ body: () throws -> Result) throws -> Result {
        let own: Allowance = allowances.withLock { allowances in
            var own: Allowance =
                allowances[requester] ?? Allowance(reads: gate(limits.readsPerRequester), longReads: gate(1))
            own.users += 1
            allowances[requester] = own
            return own
        }
        defer {
            allowances.withLock { allowances in
                allowances[requester]?.users -= 1
                if allowances[requester]?.users == 0 { allowances[requester] = nil }
            }
        }
        func read() throws -> Result { try own.longReads.passIfLong(body) }
        return try own.reads.pass { try requester.isMember ? read() : strangers.pass(read) }
    }

    private func gate(_ width: Int) -> Gate { Gate(width: width, wait: limits.wait, refusal: .storeBusy) }
}
