import WhistleSystem

/// The open connections, by their sockets: how many there are, and what each is doing.
struct Connections: Sendable {
    enum Activity {
        /// Nothing that a stop would wait for.
        case idleOrReading
        /// Receives a request that will change something.
        case receivingWrite
        /// Makes that change, or answers for it.
        case writing
    }

    private struct Entry {
        let peer: Peer
        /// Whom a proxy asks for, until that request is answered.
        var forwarded: Peer?
        /// It came past a limit, and is open only to be told so.
        let isSurplus: Bool
        /// When the request must be whole; nil for an upload, and while it is answered.
        var deadline: ContinuousClock.Instant?
        var activity: Activity = .idleOrReading
    }

    private struct State {
        var entries: [Socket: Entry] = [:]
        var isClosing: Bool = false
    }

    /// How many connections past the limit get a refusal in words. Any more are closed without one.
    static let spare: Int = 64
    /// The same for one address, so that it cannot take all of the spare ones.
    private static let sparePerAddress: Int = 8
    /// How long a surplus connection has to ask its question.
    private static let surplusPatience: Duration = .seconds(2)

    let limits: ServerLimits
    private let state: Monitor<State> = Monitor(State())

    func mayOpen(from peer: Peer) -> Bool {
        state.withLock { Self.count(from: peer, in: $0) < limits.connectionsPerAddress + Self.sparePerAddress }
    }

    func opened(_ socket: Socket, from peer: Peer) {
        state.withLock { state in
            let isSurplus: Bool =
                state.entries.values.count { !$0.isSurplus } >= limits.connections
                || Self.count(from: peer, in: state) >= limits.connectionsPerAddress
            let deadline: ContinuousClock.Instant = .now + (isSurplus ? Self.surplusPatience : limits.idleTime)
            state.entries[socket] = Entry(peer: peer, isSurplus: isSurplus, deadline: deadline)
        }
    }

    func closed(_ socket: Socket) { state.withLock { $0.entries[socket] = nil } }

    /// Notes the start of a request, or refuses it. Behind a proxy, this is when its `client` becomes known.
    func begin(_ activity: Activity, for client: Peer, on socket: Socket) throws(Refusal) {
        try state.withLock { state throws(Refusal) in
            if state.isClosing { throw .busy("the server is stopping") }
            let isForwarded: Bool = client != state.entries[socket]?.peer
            let isPastShare: Bool = isForwarded && Self.count(from: client, in: state) >= limits.connectionsPerAddress
            if isPastShare || state.entries[socket]?.isSurplus == true {
                throw .busy(
                    "the server has its limit of \(limits.connections) connections, "
                        + "or of \(limits.connectionsPerAddress) from one address")
            }
            state.entries[socket]?.forwarded = isForwarded ? client : nil
            state.entries[socket]?.activity = activity
            state.entries[socket]?.deadline = .now + limits.idleTime
        }
    }

    /// Notes what the connection does now. If it `hasDeadline`, it has the idle time to complete a request.
    func note(_ activity: Activity, on socket: Socket, hasDeadline: Bool) {
        state.withLock { state in
            state.entries[socket]?.activity = activity
            state.entries[socket]?.deadline = hasDeadline ? .now + limits.idleTime : nil
        }
    }

    /// Notes that a request is over. A proxy may use the connection for someone else next.
    func end(on socket: Socket) {
        state.withLock { $0.entries[socket]?.forwarded = nil }
        note(.idleOrReading, on: socket, hasDeadline: true)
    }

    /// Hangs up on those whose request is overdue, however steadily it drips in.
    func dropOverdue() {
        state.withLock { state in
            for (socket, entry) in state.entries {
                if let deadline = entry.deadline, deadline < .now { socket.shutDown() }
            }
        }
    }

    func refuseNewRequests() { state.withLock { $0.isClosing = true } }

    func isAny(_ activity: Activity) -> Bool {
        state.withLock { $0.entries.values.contains { $0.activity == activity } }
    }

    /// A proxy on this machine speaks for many, so loopback has no limit of its own.
    private static func count(from peer: Peer, in state: State) -> Int {
        peer.isLoopback ? 0 : state.entries.values.count { $0.forwarded ?? $0.peer == peer }
    }
}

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
