import WhistleCore

/// Word to one person that something happened. Its name keeps it apart from Foundation's `Notification`.
package struct Notice: Identifiable, Equatable, Sendable, Codable {
    package enum Event: Equatable, Sendable {
        case whistle(genre: String)
        case suggestion(text: String, author: String)
        case accepted(text: String)

        fileprivate var kind: String {
            switch self {
            case .whistle: "whistle"
            case .suggestion: "suggestion"
            case .accepted: "accepted"
            }
        }

        fileprivate var message: String {
            switch self {
            case .whistle(let genre): "There's a new whistle in the \(genre) genre."
            case .suggestion(let text, let author): "\(author) suggested “\(text)” for your whistle."
            case .accepted(let text): "Your suggestion “\(text)” was accepted."
            }
        }
    }

    package let id: Identifier<Notice>
    /// Text, since a later server may have kinds that this release does not know.
    package let kind: String
    package let message: String
    package let whistleID: Whistle.ID
    package let created: Timestamp
    package let isRead: Bool

    private enum CodingKeys: String, CodingKey {
        case id, kind, message, created
        case whistleID = "whistleId"
        case isRead = "read"
    }

    package init(id: Notice.ID, event: Event, whistleID: Whistle.ID, created: Timestamp, isRead: Bool) {
        self.id = id
        kind = event.kind
        message = event.message
        self.whistleID = whistleID
        self.created = created
        self.isRead = isRead
    }
}
