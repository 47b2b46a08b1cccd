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
        case .null: output.append(text: "null")
        case .bool(let flag): output.append(text: String(flag))
        case .integer(let number): output.append(text: String(number))
        case .number(let number): output.append(text: number.isFinite ? String(number) : "null")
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
        var contiguous: String = text
        let isPlain: Bool = contiguous.withUTF8 { bytes in
            bytes.allSatisfy { (0x20..<0x7F).contains($0) && $0 != quote && $0 != UInt8(ascii: "\\") }
        }
        if isPlain { return output.append(text: text) }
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

extension [UInt8] {
    /// Copies the bytes in one piece, which `+= text.utf8` does not.
    fileprivate mutating func append(text: String) {
        var contiguous: String = text
        contiguous.withUTF8 { append(contentsOf: $0) }
    }
}
