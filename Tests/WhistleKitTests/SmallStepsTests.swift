import ProgramTestSupport
import Testing
import WhistleKit
import WhistleStore
import WhistleSystem

struct SmallStepsTests {
    @Test func theSearchIndexIsMergedAsItGrowsWithoutFTS5sLargeSteps() throws {
        let app = try Sandbox()
        let id = Whistle.ID(try #require(Int64(app.record())))
        let author = try PersonName("bob")
        try Store(path: FilePath(app.store)).write { database in
            let whistle = try #require(try database.whistle(id, for: author))
            for number in 1...1_000 {
                _ = try database.insert(NewSuggestion(SongTitle("guess \(number)"), author: author), on: whistle)
            }
        }
        let raw = try RawDatabase(app.store)
        #expect(try raw.column("SELECT v FROM suggestion_search_config WHERE k = 'automerge'") == ["0"])
        #expect(try raw.column("SELECT count(DISTINCT segid) < 12 FROM suggestion_search_idx") == ["1"])
        #expect(try app.list("--search", "777") == [1] && app.json("check")["ok"].bool == true)
    }

    @Test(arguments: [nil, 200]) func everyMelodyIsReadOnceAndTheNewestFirst(limit: Int?) throws {
        let app = try Sandbox()
        try app.record()
        try RawDatabase(app.store).execute(
            """
            WITH RECURSIVE number (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM number WHERE n < 300)
            INSERT INTO whistle (uid, audio_id, genre_id, author_id, created, duration, sample_rate, channels)
            SELECT n, audio_id, genre_id, author_id, created + n / 50, 1, 8000, 1 FROM number, whistle
            """)
        let unheard = try Store(path: FilePath(app.store)).read {
            try $0.forEachMelody(solved: false, for: .nobody, method: -1, limit: limit) { _, _ in }
        }
        #expect(unheard.map(\.id.rawValue) == Array((1...300).reversed().prefix(limit ?? 300)))
    }
}
