import ProgramTestSupport
import Testing

/// A store large enough that its slow reads are done in slices.
struct LargeStoreTests {
    @Test func readsInSlicesGiveWhatOneQueryDoes() throws {
        let app = try Sandbox()
        try app.record()
        try app.acting(as: "bob").record()
        let raw = try RawDatabase(app.store)
        try raw.execute(
            """
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120000)
            INSERT INTO whistle (uid, audio_id, genre_id, author_id, private, created, duration, sample_rate, channels,
                search_text)
            SELECT i, 1, 1 + i % 11, 1 + i % 2, i % 7 = 0, i * 7919 % 50000, 1 + i * 31 % 1000, 1, 1,
                iif(i % 3, 'la ', '') || iif(i % 3 = 0 OR i % 9001 = 0, 'do ', '') || ' ' FROM n
            """)
        let visible = "(private = 0 OR author_id = 1)"
        let both = "instr(search_text, 'la') AND instr(search_text, 'do')"
        let cases = [
            (
                ["--sort", "duration", "--search", "a"],
                "instr(search_text, 'a') ORDER BY duration DESC, created DESC, id DESC"
            ),
            (
                ["--sort", "genre", "--reverse"],
                "1 ORDER BY (SELECT key FROM genre WHERE id = genre_id) DESC, created, id"
            ),
            (["--search", "la do"], "\(both) ORDER BY created DESC, id DESC"),
        ]
        for (options, rest) in cases {
            let first = try app.json(["list", "--limit", "4"] + options)
            let second = try app.json(["list", "--limit", "4", "--after", first["next"].string ?? ""] + options)
            #expect(
                try (first["whistles"].each("id") + second["whistles"].each("id")).map(\.text)
                    == raw.column("SELECT id FROM whistle WHERE \(visible) AND \(rest) LIMIT 8"), "\(options)")
        }
        let (stats, people) = (try app.json("stats"), try app.json("people")["people"].each("whistles"))
        #expect(try stats["whistles"].int == raw.count("whistle WHERE \(visible)"))
        #expect(people.map(\.int).reduce(0, +) == stats["whistles"].int)
        let duration = try raw.column("SELECT total(duration) FROM whistle WHERE \(visible)").compactMap(Double.init)
        #expect(abs(stats["duration"].double - duration[0]) < 0.01)
    }
}
