import WhistleSystem

/// A date as people type it, as the stretch of time that it covers: a local day, or one second if it has a time.
///
/// It reads `2026-03-09`, `2026/3/9`, `9 March 2026`, `March 9, 2026`, `today`, `yesterday`, `7d`, `2w`,
/// `2026-03-09 17:30` and ISO 8601. `25/12/2026` can mean only one day and is read; `03/04/2026` is refused.
package struct TypedDate: Equatable, Sendable {
    private static let months: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]

    package let first: Timestamp
    package let last: Timestamp

    package init(_ typed: String, now: Timestamp) throws(WhistleError) {
        let text: String = typed.trimmed.folded
        let unreadable: WhistleError = .usage(
            "cannot read \(typed.quoted) as a date", remedy: "Write it as 2026-03-09, today, yesterday or 7d.")
        if let days = Self.daysAgo(text) {
            self.init(day: now.local.startOfDay(adding: -days))
        } else if let colon = text.firstIndex(of: ":") {
            guard let gap = text[..<colon].lastIndex(where: { $0 == " " || $0 == "t" }),
                let day = try Self.day(text[..<gap]),
                let moment = Self.moment(text[gap...].dropFirst(), on: day)
            else { throw unreadable }
            self.init(first: moment, last: moment)
        } else {
            guard let day = try Self.day(text[...]) else { throw unreadable }
            self.init(day: day)
        }
    }

    private init(first: Timestamp, last: Timestamp) {
        self.first = first
        self.last = last
    }

    /// A day is not always 24 hours long, so its end is found from the start of the next.
    private init(day: CivilTime) {
        self.init(first: Timestamp(day, in: .local), last: Timestamp(day.startOfDay(adding: 1), in: .local) + -1)
    }

    private static func daysAgo(_ text: String) -> Int? {
        if text == "today" { return 0 }
        if text == "yesterday" { return 1 }
        let digits: Substring = text.prefix { $0.isASCII && $0.isNumber }
        let units: [String: Int] = ["d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7]
        var unit = String(text.dropFirst(digits.count)).trimmed
        if unit.hasSuffix(" ago") { unit.removeLast(4) }
        guard digits.count <= 5, let count = Int(digits), let days = units[unit] else { return nil }
        return count * days
    }

    private static func day(_ text: Substring) throws(WhistleError) -> CivilTime? {
        let parts: [Substring] = text.split { "-/., 年月日".contains($0) }
        let numbers: [Int] = parts.compactMap { $0.count <= 4 && String($0).isDigits ? Int($0) : nil }
        let month: Int? = parts.lazy.compactMap { part in months.firstIndex { part.count >= 3 && $0.hasPrefix(part) } }
            .first
        guard parts.count == 3, numbers.count == (month == nil ? 3 : 2) else { return nil }
        let day: CivilTime
        switch (month, parts[0].count == 4 && String(parts[0]).isDigits) {
        case (let month?, true): day = CivilTime(year: numbers[0], month: month + 1, day: numbers[1])
        case (let month?, false) where parts[2].count == 4:
            day = CivilTime(year: numbers[1], month: month + 1, day: numbers[0])
        case (nil, true): day = CivilTime(year: numbers[0], month: numbers[1], day: numbers[2])
        case (nil, false) where parts[2].count == 4: day = try yearLast(numbers, typed: String(text))
        default:
            throw .usage(
                "\(String(text).quoted) is ambiguous without a four-digit year", remedy: "Write it as 2026-03-09.")
        }
        guard day.exists else { throw .usage("the calendar has no day \(String(text).quoted)") }
        return day
    }

    private static func yearLast(_ numbers: [Int], typed: String) throws(WhistleError) -> CivilTime {
        let dayFirst = CivilTime(year: numbers[2], month: numbers[1], day: numbers[0])
        let monthFirst = CivilTime(year: numbers[2], month: numbers[0], day: numbers[1])
        let isAmbiguous: Bool = dayFirst != monthFirst && dayFirst.exists && monthFirst.exists
        guard !isAmbiguous else {
            throw .usage(
                "\(typed.quoted) is ambiguous: the day or the month could come first",
                remedy: "Write \(dayFirst.dateText) or \(monthFirst.dateText).")
        }
        return dayFirst.exists ? dayFirst : monthFirst
    }

    /// Reads `17:30`, `17:30:05.250`, `17:30z` or `17:30+01:00`.
    private static func moment(_ text: Substring, on day: CivilTime) -> Timestamp? {
        let clock: Substring = text.prefix { !"z+-".contains($0) }
        let zone: Substring = text.dropFirst(clock.count)
        let fields: [Int?] = clock.prefix { $0 != "." }.split(separator: ":").map { $0.count <= 2 ? Int($0) : nil }
        guard (2...3).contains(fields.count), let hour = fields[0], let minute = fields[1],
            let second = fields.count == 3 ? fields[2] : 0
        else { return nil }
        let time = CivilTime(
            year: day.year, month: day.month, day: day.day, hour: hour, minute: minute, second: second)
        guard time.exists else { return nil }
        if zone.isEmpty || zone == "z" { return Timestamp(time, in: zone.isEmpty ? .local : .utc) }
        let digits: String = zone.dropFirst().filter { $0 != ":" }
        guard zone.first != "z", digits.isDigits, digits.count == 4, let offset = Int(digits) else { return nil }
        return Timestamp(time, in: .utc) + (offset / 100 * 60 + offset % 100) * (zone.first == "+" ? -60 : 60)
    }
}

extension TypedDate: TextCodable {
    package init(_ typed: String) throws(WhistleError) { try self.init(typed, now: .now) }

    /// Its start, in UTC, which means the same to a server in another zone.
    package var description: String { first.description }
}
