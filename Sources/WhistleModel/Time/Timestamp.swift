import WhistleSystem

/// A moment, to the second.
public struct Timestamp: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The years 1 to 9999, which ISO 8601 can write.
    private static let range: ClosedRange<Int> = -62_135_596_800...253_402_300_799

    /// Seconds since the start of 1970 in UTC.
    public let secondsSince1970: Int

    /// The moment this long after the start of 1970, kept within the years 1 to 9999.
    public init(secondsSince1970 seconds: Int) {
        secondsSince1970 = min(max(seconds, Self.range.lowerBound), Self.range.upperBound)
    }

    package init?(seconds: Double) {
        guard let whole = Int(exactly: seconds.rounded(.down)), Self.range.contains(whole) else { return nil }
        secondsSince1970 = whole
    }

    package init(_ time: CivilTime, in zone: CivilTime.Zone) {
        self.init(secondsSince1970: time.secondsSince1970(in: zone))
    }

    package static var now: Timestamp { Timestamp(secondsSince1970: CivilTime.secondsNow) }

    package var local: CivilTime { CivilTime(secondsSince1970: secondsSince1970, in: .local) }

    /// ISO 8601 in UTC: `2026-03-15T17:58:42Z`.
    public var description: String { CivilTime(secondsSince1970: secondsSince1970, in: .utc).utcText }

    /// Orders moments from earlier to later.
    public static func < (left: Timestamp, right: Timestamp) -> Bool { left.secondsSince1970 < right.secondsSince1970 }

    package static func + (moment: Timestamp, seconds: Int) -> Timestamp {
        Timestamp(secondsSince1970: moment.secondsSince1970 + seconds)
    }
}

extension Timestamp: Codable {
    /// Reads a date with a time, in ISO 8601.
    public init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard text.contains("T"), let date = try? TypedDate(text) else {
            throw WhistleError.usage("\(text.quoted) is not a time in ISO 8601")
        }
        self = date.first
    }

    /// Writes its `description`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
