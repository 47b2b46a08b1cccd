internal import FoundationEssentials
import Glibc

/// A date and time as a calendar and a clock show them.
package struct CivilTime: Equatable, Sendable {
    package enum Zone: Sendable {
        case utc
        /// The zone of `TZ` or of the system. FoundationEssentials ignores `TZ`, so the C library does this work.
        case local
    }

    package var year: Int
    package var month: Int
    package var day: Int
    package var hour: Int
    package var minute: Int
    package var second: Int

    package init(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
        self.year = year
        self.month = month
        self.day = day
        self.hour = hour
        self.minute = minute
        self.second = second
    }

    package init(secondsSince1970 seconds: Int, in zone: Zone) {
        var time: time_t = seconds
        var parts = tm()
        if zone == .local { tzset() }
        _ = zone == .utc ? gmtime_r(&time, &parts) : localtime_r(&time, &parts)
        self.init(
            year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday),
            hour: Int(parts.tm_hour), minute: Int(parts.tm_min), second: Int(parts.tm_sec))
    }

    /// The system clock, in seconds since 1970.
    package static var secondsNow: Int { Int(Date().timeIntervalSince1970) }

    /// Whether the calendar has this day and a clock this time, in the years 1 to 9999.
    package var exists: Bool {
        (1...9999).contains(year) && CivilTime(secondsSince1970: secondsSince1970(in: .utc), in: .utc) == self
    }

    /// The moment that this is in `zone`. A field past its range carries over: day 32 of January is 1 February.
    package func secondsSince1970(in zone: Zone) -> Int {
        var parts = tm()
        parts.tm_year = Int32(clamping: year &- 1900)
        parts.tm_mon = Int32(clamping: month &- 1)
        parts.tm_mday = Int32(clamping: day)
        parts.tm_hour = Int32(clamping: hour)
        parts.tm_min = Int32(clamping: minute)
        parts.tm_sec = Int32(clamping: second)
        parts.tm_isdst = -1
        return zone == .utc ? timegm(&parts) : mktime(&parts)
    }

    /// The start of the day that is `days` after this one.
    package func startOfDay(adding days: Int = 0) -> CivilTime { CivilTime(year: year, month: month, day: day + days) }

    /// `2026-03-09`
    package var dateText: String { Self.text(dateDigits, like: "0000-00-00") }

    /// `17:58:42`
    package var timeText: String { Self.text(timeDigits, like: "00:00:00") }

    /// `2026-03-09T17:58:42Z`
    package var utcText: String { Self.text(dateDigits * 1_000_000 + timeDigits, like: "0000-00-00T00:00:00Z") }

    private var dateDigits: Int { year * 10_000 + month * 100 + day }
    private var timeDigits: Int { hour * 10_000 + minute * 100 + second }

    /// Puts the digits of `number` in the places of the pattern's zeros. A list does this twice for every row.
    private static func text(_ number: Int, like pattern: StaticString) -> String {
        String(unsafeUninitializedCapacity: pattern.utf8CodeUnitCount) { bytes in
            var rest: UInt = number.magnitude
            for index in (0..<pattern.utf8CodeUnitCount).reversed() {
                bytes[index] = pattern.utf8Start[index]
                guard bytes[index] == UInt8(ascii: "0") else { continue }
                bytes[index] += UInt8(rest % 10)
                rest /= 10
            }
            return pattern.utf8CodeUnitCount
        }
    }
}
