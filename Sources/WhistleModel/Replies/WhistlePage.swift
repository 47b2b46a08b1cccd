import WhistleCore

/// Some whistles of a list.
public struct WhistlePage: Equatable, Sendable, Codable {
    /// The whistles, in the list's order.
    public let whistles: [Whistle]
    /// The cursor for the next page; nil on the last.
    public let next: String?

    package init(whistles: [Whistle], next: String?) {
        self.whistles = whistles
        self.next = next
    }
}
