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
        // Any sign may part the numbers: Broadcast WAV may write `17-29-58`.
        let pattern =
            #/
            \D? (?<year>\d{4}) \D? (?<month>\d\d) \D? (?<day>\d\d)
            (?: \D? (?<hour>\d\d) \D? (?<minute>\d\d) (?: [^+\d]? (?<second>\d\d) )? )? (?: \.\d* )?
            (?<zone> Z | (?<hours>[+\-]\d\d) (?: \D? (?<minutes>\d\d) )? )?
            /#
        guard let found = text.prefixMatch(of: pattern) else { return nil }
        func number(_ digits: Substring?) -> Int { digits.flatMap { Int($0) } ?? 0 }
        let date = CivilTime(
            year: number(found.year), month: number(found.month), day: number(found.day), hour: number(found.hour),
            minute: number(found.minute), second: number(found.second))
        let isEpoch: Bool = epochs.contains(date.year) && date.month == 1 && date.day == 1
        guard date.exists, date.year > 1_970, !isEpoch else { return nil }
        let minutesAhead: Int = 60 * number(found.hours) + (found.zone?.first == "-" ? -1 : 1) * number(found.minutes)
        let seconds: Int = date.secondsSince1970(in: found.zone == nil ? .local : .utc) - 60 * minutesAhead
        return seconds <= CivilTime.secondsNow + day ? Double(seconds) : nil
    }
}
