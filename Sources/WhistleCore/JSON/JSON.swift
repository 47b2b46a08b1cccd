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
    package var bytes: [UInt8] {
        var output: [UInt8] = []
        write(to: &output)
        return output
    }

    package var text: String { String(decoding: bytes, as: UTF8.self) }

    private func write(to output: inout [UInt8]) {
        switch self {
        case .null: output += "null".utf8
        case .bool(let flag): output += String(flag).utf8
        case .integer(let number): output += String(number).utf8
        case .number(let number): output += (number.isFinite ? String(number) : "null").utf8
        case .string(let text): Self.write(text, to: &output)
        case .array(let elements):
            output.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                element.write(to: &output)
            }
            output.append(UInt8(ascii: "]"))
        case .members(let members):
            output.append(UInt8(ascii: "{"))
            for (index, member) in members.enumerated() {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                Self.write(member.key, to: &output)
                output.append(UInt8(ascii: ":"))
                member.value.write(to: &output)
            }
            output.append(UInt8(ascii: "}"))
        }
    }

    private static func write(_ text: String, to output: inout [UInt8]) {
        let quote: UInt8 = UInt8(ascii: "\"")
        output.append(quote)
        defer { output.append(quote) }
        if text.utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != quote && $0 != UInt8(ascii: "\\") }) {
            return output.append(contentsOf: text.utf8)
        }
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"": output += #"\""#.utf8
            case "\\": output += #"\\"#.utf8
            case "\n": output += #"\n"#.utf8
            case "\t": output += #"\t"#.utf8
            case _ where scalar.isObeyed: output += scalar.unicodeEscape.utf8
            default: output += scalar.utf8
            }
        }
    }
}
