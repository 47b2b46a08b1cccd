import WhistleCore

/// Word to one person that something happened. Its name keeps it apart from Foundation's `Notification`.
package struct Notice: Equatable, Sendable {
    package enum Event: Equatable, Sendable {
        case whistle(genre: String)
        case suggestion(text: String, author: String)
        case accepted(text: String)
    }

    package let id: Identifier<Notice>
    package let event: Event
    package let whistleID: Whistle.ID
    package let created: Timestamp
    package let isRead: Bool

    package var kind: String {
        switch event {
        case .whistle: "whistle"
        case .suggestion: "suggestion"
        case .accepted: "accepted"
        }
    }

    package var message: String {
        switch event {
        case .whistle(let genre): "There's a new whistle in the \(genre) genre."
        case .suggestion(let text, let author): "\(author) suggested “\(text)” for your whistle."
        case .accepted(let text): "Your suggestion “\(text)” was accepted."
        }
    }
}

extension Notice: JSONRepresentable {
    package var json: JSON {
        .object([
            "id": id, "kind": kind, "whistleId": whistleID, "message": message, "created": created, "read": isRead,
        ])
    }
}
