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

    /// The number in digits.
    public var description: String { String(rawValue) }

    /// Orders ids as their records were stored.
    public static func < (left: Identifier, right: Identifier) -> Bool { left.rawValue < right.rawValue }
}
