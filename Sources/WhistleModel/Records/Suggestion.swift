/// Someone's guess at the song in a whistle.
public struct Suggestion: Identifiable, Equatable, Sendable, Codable {
    /// Its number in this store.
    public let id: Identifier<Suggestion>
    /// A random name that stays the same across stores.
    public let uid: String
    /// The whistle that it is about.
    public let whistleID: Whistle.ID
    /// The guess.
    public let text: String
    /// Who made it.
    public let author: String
    /// Whether that was a guest, whose name says so too.
    @OmittedWhenFalse package private(set) var isGuest: Bool
    /// When it was stored.
    public let created: Timestamp

    private enum CodingKeys: String, CodingKey {
        case id, uid, text, author, created
        case isGuest = "guest"
        case whistleID = "whistleId"
    }

    package init(
        id: Suggestion.ID, uid: String, whistleID: Whistle.ID, text: String, author: String, isGuest: Bool,
        created: Timestamp
    ) {
        self.id = id
        self.uid = uid
        self.whistleID = whistleID
        self.text = text
        self.author = author
        self.created = created
        self.isGuest = isGuest
    }
}
