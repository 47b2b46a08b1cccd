/// A JSON value. Unlike `Codable`, it keeps keys in order and writes an absent value as `null`.
///
///     let page: JSON = .object(["whistles": whistles, "next": cursor])
package enum JSON: Sendable, JSONRepresentable {
    package typealias Member = (key: String, value: JSON)

    case null
    case bool(Bool)
    case integer(Int64)
    case number(Double)
    case string(String)
    case array([JSON])
    case members([Member])

    package static func object(_ members: KeyValuePairs<String, any JSONRepresentable>) -> JSON {
        .members(members.map { ($0.key, $0.value.json) })
    }

    package var json: JSON { self }

    /// The members, if this is an object.
    package var members: [Member] {
        if case .members(let members) = self { members } else { [] }
    }

    /// The member's value; null if there is none.
    package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }

    /// This object with more members.
    package func adding(_ more: KeyValuePairs<String, any JSONRepresentable>) -> JSON {
        .members(members + JSON.object(more).members)
    }

    /// This object with only the named members, in that order.
    package func selecting(_ keys: [String]) -> JSON { .members(keys.map { ($0, self[$0]) }) }

    /// The document on one line, in UTF-8. Whatever a terminal would obey is escaped.
    package var bytes: [UInt8] { jsonBytes }

    package var text: String { String(decoding: bytes, as: UTF8.self) }
}
