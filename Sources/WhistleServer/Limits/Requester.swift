import WhistleModel

/// Whom a request counts against, in rates and in queues.
enum Requester: Hashable, Sendable {
    case member(key: String)
    case stranger(Peer)
    /// All who came by links to one whistle.
    case guests(of: Whistle.ID)

    var isMember: Bool { if case .member = self { true } else { false } }
}
