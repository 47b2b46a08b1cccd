import ProgramTestSupport
import Testing
import WhistleModel

@Suite(.onBothStores) struct ListTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    /// Whistles that all have the same time, with many ties in every other key.
    func fill(_ count: Int) throws {
        try app.record()
        try RawDatabase(app.store).execute(
            """
            INSERT INTO person (id, name, key) VALUES (2, 'Émile', 'émile'), (3, 'Bob', 'bob');
            WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < \(count))
            INSERT INTO whistle (uid, audio_id, genre_id, author_id, created, recorded, duration, sample_rate, channels,
                suggestion_count)
            SELECT i, 1, i % 4 + 1, i % 3 + 1, 0, nullif(i % 5, 0), i % 7 / 3.0 + 0.1, 8000, 1, i % 2 FROM n;
            UPDATE whistle SET created = 1700000000
            """)
    }

    func pages(_ options: [String], between: () throws -> Void = {}) throws -> [[Int]] {
        var (pages, cursor): ([[Int]], [String]) = ([], [])
        repeat {
            let page = try app.json(["list"] + options + cursor)
            pages.append(page["whistles"].each("id").map(\.int))
            cursor = page["next"].string.map { ["--after", $0] } ?? []
            try between()
        } while !cursor.isEmpty
        return pages
    }

    @Test(.fileOnly) func aMissingStoreListsAsEmptyAndIsNotCreated() throws {
        #expect(try app.json("list").text == #"{"next":null,"whistles":[]}"#)
        for command in ["genres", "inbox", "stats", "people", "check", "subscribe", "reindex", "tunes"] {
            try app.json(command)
        }
        #expect(!app.has("whistle.db"))
    }

    @Test func pagingGivesEachWhistleOnceWithEqualTimesAndInsertsBetween() throws {
        try fill(120)
        #expect(try app.run("list").errors.contains("--after "))
        let pages = try pages([]) { try app.record() }
        #expect(pages.map(\.count) == [50, 50, 20])
        #expect(Array(pages.joined()) == (1...120).reversed())
    }

    @Test(arguments: [
        "created:asc", "recorded", "recorded:asc", "genre", "author:desc", "duration",
        "suggestionCount,genre:desc,duration:asc",
    ])
    func cursorsWorkUnderEverySort(sort: String) throws {
        try fill(40)
        let all = try app.list("--all", "--sort", sort)
        #expect(all.sorted() == Array(1...40))
        #expect(Array(try pages(["--sort", sort, "--limit", "7"]).joined()) == all)
        #expect(Array(try pages(["--sort", sort, "--limit", "9", "--reverse"]).joined()) == all.reversed())
    }

    @Test func namesAscendAndTimesAndCountsDescend() throws {
        try fill(13)
        let rows = try app.run("list", "--sort", "author,suggestionCount", "--fields", "author,suggestionCount").lines
        #expect(rows.withoutRepeats == ["alice\t1", "alice\t0", "Bob\t1", "Bob\t0", "Émile\t1", "Émile\t0"])
        #expect(
            try app.json("list", "--limit", "1", "--fields", "genre,id")["whistles"].text
                == #"[{"genre":"Blues","id":13}]"#)
    }

    @Test func aCursorFromAnotherQueryIsRefused() throws {
        try fill(9)
        let cursor = try #require(
            app.json("list", "--limit", "2", "--genre", "blues", "--genre", "unknown")["next"].string)
        #expect(try app.list("--genre", "UNKNOWN", "--genre", "Blues", "--after", cursor) == [5, 4, 1])
        for other in [[], ["--genre", "blues"], ["--genre", "blues", "--genre", "unknown", "--reverse"]] {
            try app.expectRefusal(["list", "--after", cursor] + other, code: 64, saying: "another query")
        }
        try app.expectRefusal(["list", "--after", "nonsense"], code: 64, saying: "not a cursor")
    }

    @Test func listingReadsNoAudio() throws {
        try app.record()
        try RawDatabase(app.store).execute("DROP TABLE audio_chunk; DROP TABLE audio")
        #expect(try app.list() == [1])
    }

    @Test func filtersAreJoinedByAnd() throws {
        try app.record("--genre", "jazz")
        try app.record("--genre", "jazz")
        try app.acting(as: "Zoë").record("--genre", "jazz")
        try app.record("--genre", "pop")
        try app.json("solve", "2", "--title", "Take Five")
        #expect(try app.list("--solved") == [2])
        #expect(try app.list("--unsolved", "--genre", "jazz", "--mine") == [1])
        #expect(try app.list("--author", "ZOE\u{308}") == [3])
        #expect(try app.list("--author", "zoe") == [] && app.list("--author", "Zoë", "--mine") == [])
    }

    @Test func daysAreInclusiveAndFollowTheLocalZone() throws {
        try fill(3)
        // 04:59:59 and 05:00:00 UTC on 8 March 2026, a day of 23 hours in New York, and 04:00:00 on the 9th.
        try RawDatabase(app.store).execute(
            "UPDATE whistle SET created = CASE id WHEN 1 THEN 1772945999 WHEN 2 THEN 1772946000 ELSE 1773028800 END")
        let newYork = app.with(["TZ": "EST5EDT,M3.2.0,M11.1.0"])
        #expect(try newYork.list("--since", "2026/3/8", "--until", "2026-03-08") == [2])
        #expect(try app.list("--since", "2026/3/8", "--until", "2026-03-08") == [2, 1])
        try app.json("edit", "1", "--recorded", "9 March 1999")
        #expect(try app.list("--recorded-since", "1999-03-09", "--recorded-until", "1999-03-09") == [1])
        try app.expectRefusal(["list", "--since", "03/04/2026"], code: 64, saying: "ambiguous")
    }

    @Test func searchIgnoresCaseAndAccentsAndTakesEveryCharacterAsText() throws {
        let comments = [
            "Café del Már", "ΟΔΥΣΣΕΎΣ и Ёлка", "月亮代表我的心", "100% \"pure\" a*b", "salt AND pepper - O’Brien", "Straße",
        ]
        for text in comments { try app.record("--comments", text) }
        try app.acting(as: "bob").json("suggest", "1", "さくらさくら")
        try app.json("solve", "6", "--title", "Autobahn")
        let expected: KeyValuePairs<String, [Int]> = [
            "CAFE": [1], "afé mar": [1], "οδυσσευς": [2], "елка": [2], "月亮": [3], "的心": [3], "心": [3], "%": [4],
            "\"pure\"": [4], "\"": [4], "*": [4], "a*b": [4], "AND": [5], "-": [5], "o'brien": [5], "strasse": [6],
            "くら cafe": [1], "tobah": [6], "memo.w": [6, 5, 4, 3, 2, 1], "cafe pepper": [], "_": [], "cafe OR salt": [],
        ]
        for (words, ids) in expected { #expect(try app.list("--search", words) == ids, "\(words)") }
        try app.json("edit", "1", "--comments", "Tea")
        try app.json("delete", "--suggestion", "1", "--yes")
        #expect(try app.list("--search", "cafe") + app.list("--search", "くら") + app.list("--search", "tea") == [1])
    }

    @Test func aWordTooCommonForTheIndexIsFoundAllTheSame() throws {
        try fill(10_100)
        try RawDatabase(app.store).execute("UPDATE whistle SET search_text = 'common  ' WHERE id < 10099")
        for word in ["common", "mm"] { #expect(try app.list("--search", word, "--limit", "2") == [10_098, 10_097]) }
    }
}
