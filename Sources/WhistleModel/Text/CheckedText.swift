/// A whistle's comments: trimmed, within the limit, and possibly empty.
package struct Comments: Hashable, Sendable, TextCodable {
    package static let none: Comments = Comments(checked: "")

    package let text: String

    package init(_ typed: String) throws(WhistleError) {
        text = try typed.checked(as: "comments", limit: Limits.commentsLength, mayBeEmpty: true)
    }

    private init(checked text: String) { self.text = text }

    package var description: String { text }
}

/// A guess at a song, or the title that solves a whistle: trimmed, within the limit, and never empty.
package struct SongTitle: Hashable, Sendable, TextCodable {
    package let text: String

    package init(_ typed: String) throws(WhistleError) { try self.init(typed, noun: "suggestion") }

    /// Checks `typed`; an error calls it by `noun`.
    package init(_ typed: String, noun: String) throws(WhistleError) {
        text = try typed.checked(as: noun, limit: Limits.titleLength)
    }

    package var description: String { text }
}

/// Someone's name. Two names are equal when they differ only in case or in how their accents are encoded.
package struct PersonName: Hashable, Sendable, TextCodable {
    /// What the token that someone came with is good for.
    package enum Access: Sendable {
        /// All that is under their name, as on a file.
        case full
        /// That, and a host's work.
        case host
        /// It goes back to a host's link, and the host could have used that themselves. So of the whistles under the name,
        /// it owns only those that were stored with limited access.
        case limited
    }

    /// A viewer who owns nothing, and so sees only what is public. No one can have this name.
    package static let nobody: PersonName = PersonName(stored: "")

    private static let guestMark: String = " (guest)"

    package let description: String
    package let key: String
    package var access: Access = .full

    package init(_ typed: String) throws(WhistleError) {
        self.init(stored: try typed.checked(as: "name", limit: Limits.nameLength))
    }

    package init(stored name: String) {
        description = name
        key = name.caseFolded
    }

    /// Whether a name that a record holds is this person's.
    package func isNamed(_ stored: String) -> Bool { PersonName(stored: stored) == self }

    package var readsAsGuest: Bool { description.folded.hasSuffix(Self.guestMark.trimmed) }

    /// A name that a guest typed, marked as a guest's. No member's name is equal to it, whatever they are called.
    package init(guest typed: String) throws(WhistleError) {
        let bare: String = typed.hasSuffix(Self.guestMark) ? String(typed.dropLast(Self.guestMark.count)) : typed
        let name: String = try bare.checked(as: "name", limit: Limits.nameLength)
        description = name + Self.guestMark
        key = "Guest:" + name
    }

    /// A member's name or a guest's, as a record gives it.
    package init(_ name: String, isGuest: Bool) throws(WhistleError) {
        self = try isGuest ? PersonName(guest: name) : PersonName(name)
    }

    package static func == (left: PersonName, right: PersonName) -> Bool { left.key == right.key }
    package func hash(into hasher: inout Hasher) { hasher.combine(key) }
}

/// A genre as someone typed it. Case, accents, spaces and punctuation are not part of its `key`.
package struct GenreName: Sendable, TextCodable {
    package static let unknown: GenreName = GenreName(description: "Unknown", key: "unknown")

    private static let aliases: [String: String] = ["rb": "rnb", "randb": "rnb"]

    package let description: String
    package let key: String
}

extension GenreName {
    package init(_ typed: String) throws(WhistleError) {
        description = try typed.checked(as: "genre", limit: Limits.nameLength)
        let letters: String = description.foldedLetters
        guard !letters.isEmpty else { throw .usage("a genre needs a letter or a digit, and “\(description)” has none") }
        key = Self.aliases[letters] ?? letters
    }
}

/// The words of a search, folded. All must occur; none has a special meaning.
package struct SearchWords: Hashable, Sendable {
    /// As it was typed.
    package let text: String
    package let words: [String]

    package init(_ typed: String) throws(WhistleError) {
        text = try typed.checked(as: "search", limit: Limits.searchLength, mayBeEmpty: true)
        words = Set(text.folded.unicodeScalars.split(separator: " ").map { String($0) }).sorted()
    }
}

extension String {
    fileprivate func checked(as noun: String, limit: Int, mayBeEmpty: Bool = false) throws(WhistleError) -> String {
        let text: String = trimmed
        guard mayBeEmpty || !text.isEmpty else { throw .usage("the \(noun) is empty") }
        guard text.utf8.count <= limit * Limits.bytesPerCharacter, text.count <= limit else {
            throw Limits.tooMuchText(for: noun, limit: limit)
        }
        return text
    }
}
