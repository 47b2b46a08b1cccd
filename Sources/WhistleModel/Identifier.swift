/// The number of a record in one store. It is never used again after a delete.
public struct Identifier<Record>: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The number itself.
    public let rawValue: Int64

    /// The id with this number.
    public init(_ rawValue: Int64) { self.rawValue = rawValue }

    /// Reads an id that is written in plain digits.
    package init?(digits: String) {
        guard digits.isDigits, let number = Int64(digits) else { return nil }
        rawValue = number
    }

    package init(typed: String) throws(WhistleError) {
        guard let id = Identifier(digits: typed) else {
            throw .usage("\(typed.quoted) is not an id", remedy: "An id is a whole number, such as 12.")
        }
        self = id
    }

    /// The number in digits.
    public var description: String { String(rawValue) }

    /// Orders ids as their records were stored.
    public static func < (left: Identifier, right: Identifier) -> Bool { left.rawValue < right.rawValue }
}

extension Identifier: Codable {
    /// Reads the number.
    public init(from decoder: any Decoder) throws { rawValue = try Int64(from: decoder) }

    /// Writes the number.
    public func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}
