/// Whom a request counts against, in rates and in queues.
enum Requester: Hashable, Sendable {
    case member(key: String)
    case stranger(Peer)

    var isMember: Bool { if case .member = self { true } else { false } }
}
