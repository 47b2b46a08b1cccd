import Testing
import WhistleModel
import WhistleSystem

struct TypedDateTests {
    let now = Timestamp(CivilTime(year: 2026, month: 3, day: 9, hour: 15), in: .local)

    @Test(arguments: [
        ("2026-03-09", "2026-03-09"), ("2026/3/9", "2026-03-09"), ("2026.03.09", "2026-03-09"),
        ("2026年3月9日", "2026-03-09"),
        ("9 March 2026", "2026-03-09"), ("Mar 9, 2026", "2026-03-09"), ("Today", "2026-03-09"),
        ("yesterday", "2026-03-08"),
        ("7d", "2026-03-02"), ("2w", "2026-02-23"), ("10 days ago", "2026-02-27"), ("25/12/2025", "2025-12-25"),
        ("12/25/2025", "2025-12-25"), ("4.4.2026", "2026-04-04"),
    ])
    func aDateCoversOneLocalDay(typed: String, day: String) throws {
        let date = try TypedDate(typed, now: now)
        #expect(
            [date.first.local, date.last.local].map { "\($0.dateText) \($0.timeText)" } == [
                "\(day) 00:00:00", "\(day) 23:59:59",
            ])
    }

    @Test(arguments: ["2026-03-09T17:30:00Z", "2026-03-09 18:30+01:00", "2026-03-09T12:00:00.250-0530"])
    func aTimeWithAZoneIsOneMoment(typed: String) throws {
        #expect(try TypedDate(typed).first.description == "2026-03-09T17:30:00Z")
    }

    @Test(arguments: [
        ("03/04/2026", "Write 2026-04-03 or 2026-03-04"), ("3/4/26", "ambiguous"), ("2026-02-30", "no day"),
        ("", "cannot read"),
        ("soon", "cannot read"), ("99999999999999999999d", "cannot read"), ("2026-03-09 25:00", "cannot read"),
        (":", "cannot read"),
    ])
    func whatCouldBeMisreadIsRefused(typed: String, saying: String) {
        #expect(#expect(throws: WhistleError.self) { try TypedDate(typed) }?.description.contains(saying) == true)
    }
}
