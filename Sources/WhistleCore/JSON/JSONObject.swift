/// An object that is written in one place and never read, so that a type of its own would say nothing more.
///
///     let played: JSONObject = ["played": whistle.id]
///     let saved: JSONObject = whistle.adding(["warnings": warnings])
package struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
    private struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    fileprivate var base: (any Encodable)?
    private let members: [(String, (any Encodable)?)]

    package init(_ members: [(String, (any Encodable)?)]) { self.members = members }
    package init(dictionaryLiteral members: (String, (any Encodable)?)...) { self.init(members) }

    package func encode(to encoder: any Encoder) throws {
        try base?.encode(to: encoder)
        var container: KeyedEncodingContainer<Name> = encoder.container(keyedBy: Name.self)
        for (name, value) in members {
            let key: Name = Name(stringValue: name)
            if let value { try container.encode(value, forKey: key) } else { try container.encodeNil(forKey: key) }
        }
    }
}

extension Encodable {
    /// This object with more members.
    package func adding(_ more: JSONObject) -> JSONObject {
        var object: JSONObject = more
        object.base = self
        return object
    }
}
