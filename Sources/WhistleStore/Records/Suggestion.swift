import WhistleCore

/// Someone's guess at the song in a whistle.
public struct Suggestion: Identifiable, Equatable, Sendable {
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
    /// When it was stored.
    public let created: Timestamp
}

extension Suggestion: JSONRepresentable {
    package var json: JSON {
        .object(["id": id, "uid": uid, "whistleId": whistleID, "text": text, "author": author, "created": created])
    }
}
