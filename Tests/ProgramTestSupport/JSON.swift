import Foundation
import WhistleModel

/// Any JSON value, to look into what the program prints without the program's own types. Members are sorted by key.
package enum JSON: Sendable, Codable {
    package typealias Member = (key: String, value: JSON)

    case null
    case bool(Bool)
    case integer(Int64)
    case number(Double)
    case string(String)
    case array([JSON])
    case members([Member])

    package init(parsing bytes: [UInt8]) throws { self = try JSONDecoder().decode(JSON.self, from: Data(bytes)) }

    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let text = try? value.decode(String.self) {
            self = .string(text)
        } else if let members = try? value.decode([String: JSON].self) {
            self = .sorting(members.map { ($0, $1) })
        } else if let elements = try? value.decode([JSON].self) {
            self = .array(elements)
        } else if let flag = try? value.decode(Bool.self) {
            self = .bool(flag)
        } else {
            self = try (try? value.decode(Int64.self)).map(JSON.integer) ?? .number(value.decode(Double.self))
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        switch self {
        case .null: try value.encodeNil()
        case .bool(let flag): try value.encode(flag)
        case .integer(let number): try value.encode(number)
        case .number(let number): try value.encode(number)
        case .string(let text): try value.encode(text)
        case .array(let elements): try value.encode(elements)
        case .members(let members): try value.encode(Dictionary(members) { $1 })
        }
    }

    package static func object(_ members: KeyValuePairs<String, any Encodable>) -> JSON {
        .sorting(members.map { ($0.key, $0.value.json) })
    }

    package var bytes: [UInt8] { (try? jsonBytes()) ?? [] }
    package var text: String { String(decoding: bytes, as: UTF8.self) }

    package var members: [Member] {
        if case .members(let members) = self { members } else { [] }
    }

    package var elements: [JSON] {
        if case .array(let elements) = self { elements } else { [] }
    }

    /// The whole number; -1 for anything else.
    package var int: Int {
        if case .integer(let number) = self { Int(number) } else { -1 }
    }

    package var double: Double { Double(text) ?? .nan }

    package var string: String? {
        if case .string(let text) = self { text } else { nil }
    }

    package var bool: Bool? { Bool(text) }
    package var isNull: Bool { text == "null" }
    package var keys: [String] { members.map(\.key) }

    /// The member's value; null if there is none.
    package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }

    /// One member of each element.
    package func each(_ key: String) -> [JSON] { elements.map { $0[key] } }

    /// This object with more members.
    package func including(_ more: KeyValuePairs<String, any Encodable>) -> JSON {
        .sorting(members + JSON.object(more).members)
    }

    /// This object with only the named members.
    package func selecting(_ keys: [String]) -> JSON { .sorting(keys.map { ($0, self[$0]) }) }

    private static func sorting(_ members: [Member]) -> JSON { .members(members.sorted { $0.key < $1.key }) }
}

extension Encodable {
    package var json: JSON { (try? JSON(parsing: jsonBytes())) ?? .null }
}
