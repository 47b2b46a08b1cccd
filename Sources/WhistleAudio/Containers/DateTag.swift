import WhistleSystem

/// Reads the dates that recorders put in tags.
enum DateTag {
    /// The years on whose first day clocks start when nobody has set them: FAT's, most cameras' and Apple's.
    private static let epochs: Set<Int> = [1_980, 2_000, 2_001]
    private static let day: Int = 86_400

    /// Seconds since 1970 for a text such as `2024-03-09T23:30:00Z`. Without a zone it is local time.
    ///
    /// Nil for a bare year, for 1970 or earlier, for a clock that was never set, and for the future.
    static func parse(_ text: String) -> Double? {
        var rest: ArraySlice<UInt8> = Array(text.utf8)[...]
        guard let year = take(4, from: &rest), let month = take(2, from: &rest), let day = take(2, from: &rest) else {
            return nil
        }
        var date = CivilTime(year: year, month: month, day: day)
        if let hour = take(2, from: &rest), let minute = take(2, from: &rest) {
            date.hour = hour
            date.minute = minute
            // Broadcast WAV may write `17-29-58`, and only seconds can follow minutes that closely.
            if rest.first != UInt8(ascii: "+") { date.second = take(2, from: &rest) ?? 0 }
        }
        let isFromUnsetClock: Bool = year <= 1_970 || epochs.contains(year) && month == 1 && day == 1
        guard date.exists, !isFromUnsetClock else { return nil }
        if rest.first == UInt8(ascii: ".") { rest = rest.dropFirst().drop(while: isDigit) }
        let seconds: Int =
            offset(rest).map { date.secondsSince1970(in: .utc) - $0 } ?? date.secondsSince1970(in: .local)
        return seconds <= CivilTime.secondsNow + Self.day ? Double(seconds) : nil
    }

    /// The seconds by which a zone such as `Z` or `+05:30` is ahead of UTC.
    private static func offset(_ zone: ArraySlice<UInt8>) -> Int? {
        if zone.first == UInt8(ascii: "Z") { return 0 }
        var rest: ArraySlice<UInt8> = zone
        guard let sign = ["+": 1, "-": -1][Unicode.Scalar(zone.first ?? 0)], let hours = take(2, from: &rest) else {
            return nil
        }
        return sign * (hours * 60 + (take(2, from: &rest) ?? 0)) * 60
    }

    /// Removes a number of `count` digits, and one separator before it.
    private static func take(_ count: Int, from text: inout ArraySlice<UInt8>) -> Int? {
        let start: ArraySlice<UInt8> = text.first.map(isDigit) == false ? text.dropFirst() : text
        guard start.count >= count, start.prefix(count).allSatisfy(isDigit) else { return nil }
        text = start.dropFirst(count)
        return Int(String(decoding: start.prefix(count), as: UTF8.self))
    }

    private static func isDigit(_ byte: UInt8) -> Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) }
}
