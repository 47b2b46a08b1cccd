import WhistleSystem

/// A value that is a string in JSON, and is checked when it is read as it would be if it were typed.
package protocol TextCodable: Codable, CustomStringConvertible {
    init(_ typed: String) throws(WhistleError)
}

extension TextCodable {
    package init(from decoder: any Decoder) throws { try self.init(String(from: decoder)) }
    package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension FilePath: TextCodable {}
