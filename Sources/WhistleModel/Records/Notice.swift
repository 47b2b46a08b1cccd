import WhistleSystem

/// Word to one person that something happened. Its name keeps it apart from Foundation's `Notification`.
package struct Notice: Identifiable, Equatable, Sendable, Codable {
    /// What happened. `author` is who did it: the author of a suggestion or a remark, else of the whistle.
    package enum Event: Equatable, Sendable {
        case whistle(genre: String, author: String, comments: String)
        case imported(count: Int, author: String)
        case remark(text: String, author: String)
        case rejected(text: String, author: String)
        case match(title: String, author: String)
        case suggestion(text: String, author: String)
        case accepted(text: String, author: String)
        /// The title is empty if the whistle has been reopened since.
        case solved(title: String, author: String)
    }

    /// Of a whistle's comments. A phone shows no more.
    private static let longestText: Int = 200

    package let id: Identifier<Notice>
    /// Text, since a later server may have kinds that this release does not know.
    package let kind: String
    package let message: String
    package let author: String
    /// The opening of the comments, the guess or the solution; possibly empty.
    package let text: String
    package let whistleID: Whistle.ID
    package let created: Timestamp
    package let isRead: Bool

    private enum CodingKeys: String, CodingKey {
        case id, kind, message, author, text, created
        case whistleID = "whistleId"
        case isRead = "read"
    }

    package init(id: Notice.ID, event: Event, whistleID: Whistle.ID, created: Timestamp, isRead: Bool) {
        switch event {
        case .whistle(_, let author, let comments):
            self.author = author
            text = comments.count > Self.longestText ? comments.prefix(Self.longestText - 1) + "…" : comments
        case .imported(_, let author):
            self.author = author
            text = ""
        case .remark(let text, let author), .rejected(let text, let author), .match(let text, let author),
            .suggestion(let text, let author), .accepted(let text, let author), .solved(let text, let author):
            self.author = author
            self.text = text
        }
        (kind, message) =
            switch event {
            case .whistle(let genre, _, _): ("whistle", "There's a new whistle in the \(genre) genre.")
            case .imported(let count, _): ("import", "\(author) added \(count.counting("whistle")).")
            case .remark: ("remark", "\(author) commented: “\(text)”")
            case .rejected: ("rejected", "\(author) says that it is not “\(text)”.")
            case .match: ("match", "Your whistle sounds like “\(text)”.")
            case .suggestion: ("suggestion", "\(author) suggested “\(text)” for your whistle.")
            case .accepted: ("accepted", "Your suggestion “\(text)” was accepted.")
            case .solved("", _): ("solved", "\(author)'s whistle was solved, and is open again.")
            case .solved: ("solved", "\(author)'s whistle is solved: “\(text)”.")
            }
        self.id = id
        self.whistleID = whistleID
        self.created = created
        self.isRead = isRead
    }

    /// What a person is shown. Scripts know the message of a new whistle, so who posted it and what they wrote follow.
    package var summary: String {
        guard kind == "whistle" else { return message }
        return message + (text.isEmpty ? " It is from \(author)." : " \(author) wrote “\(text)”.")
    }
}

/// A browser to which someone's notifications are pushed.
package struct PushDevice: Sendable {
    package let person: PersonName
    /// Its address at a push service.
    package let endpoint: String
    package let publicKey: [UInt8]
    package let secret: [UInt8]

    package init(person: PersonName, endpoint: String, publicKey: [UInt8], secret: [UInt8]) {
        self.person = person
        self.endpoint = endpoint
        self.publicKey = publicKey
        self.secret = secret
    }

    package var id: [UInt8] { SHA256.hash(endpoint.utf8) }
}

/// The JSON of a browser's `PushSubscription`.
package struct BrowserSubscription: RequestBody {
    package struct Keys: Codable, Sendable {
        package let p256dh: String
        package let auth: String
    }

    package let endpoint: String
    package let keys: Keys?
    /// Browsers send it. A subscription that has expired is known by its 410.
    let expirationTime: Double?

    package enum CodingKeys: CodingKey, CaseIterable { case endpoint, keys, expirationTime }
}
