#if Server && Remote
    import ProgramTestSupport
    import Testing

    /// Alice brings the export of a file of her own to a server.
    struct RemoteRestoreTests {
        let scene: RemoteScene
        let home: Sandbox

        init() throws {
            scene = try RemoteScene()
            home = scene.owner.using(store: "home.db")
            try home.json("genres", "add", "Polka")
            try home.record("--genre", "polka", "--comments", "on the bus")
        }

        @Test func herOwnWhistlesArriveWithTheirDetailsAndOnlyOnce() throws {
            try home.record("--private", "--comments", "the same bytes")
            try home.json("edit", "1", "--recorded", "2020-02-02")
            try home.json("suggest", "1", "beer barrel?")
            try home.json("solve", "1", "1", "--title", "Beer Barrel")
            try home.json("export", "out")
            let keys = ["genre", "comments", "author", "recorded", "source", "private", "suggestionCount", "solution"]
            for count in [2, 0] {
                #expect(try scene.alice.json("import", "out")["imported"].elements.count == count)
                #expect(
                    try scene.alice.json("list")["whistles"].elements.map { $0.selecting(keys).text }
                        == home.json("list")["whistles"].elements.map { $0.selecting(keys).text })
            }
        }

        @Test func aRecordIsKnownByItsUIDAndNeverByItsSoundOrItsWords() throws {
            try home.json("export", "first")
            try home.record("--comments", "the same bytes")
            for _ in 1...2 { try home.json("suggest", "2", "Take Five") }
            try home.json("export", "second")
            for (export, count) in [("first", 1), ("second", 1), ("second", 0), ("first", 0)] {
                #expect(try scene.alice.json("import", export)["imported"].elements.count == count)
            }
            #expect(
                try scene.alice.json("list")["whistles"].each("uid").map(\.text)
                    == home.json("list")["whistles"].each("uid").map(\.text))
            try scene.alice.json("export", "back")
            #expect(try home.json("import", "back")["imported"].elements.isEmpty)
            for store in [home, scene.alice] { #expect(try store.json("show", "2")["suggestionCount"].int == 2) }
        }

        @Test func anothersWhistleUnderHerUIDDoesNotKeepHersOut() throws {
            try home.shell(#"whistle export out && cp -r out bobs && sed -i 's/"alice"/"bob"/' bobs/*.json"#)
                .succeeded()
            try scene.acting(as: "bob").json("import", "bobs")
            #expect(try scene.alice.json("import", "out")["imported"].each("author").map(\.string) == ["alice"])
        }

        @Test func anothersWhistleUnderHerUIDDoesNotKeepHersOutOfTheFile() throws {
            try home.shell(
                """
                whistle export out && cp -r out bobs && sed -i 's/"alice"/"bob"/; s/"created":"2/"created":"3/' bobs/*.json
                """
            ).succeeded()
            let other = home.using(store: "other.db")
            try other.json("import", "bobs")
            #expect(try other.json("import", "out")["imported"].each("author").map(\.string) == ["alice"])
        }

        @Test func nothingIsStoredInAnothersNameAndTheReportSaysSo() throws {
            try home.acting(as: "bob").record(number: 1)
            try home.acting(as: "bob").json("suggest", "1", "Beer Barrel")
            try home.json("solve", "1", "1")
            try home.json("export", "out")
            let outcome = try scene.alice.run("import", "out", "--json")
            #expect(outcome.code == 1 && outcome.errors.contains("1 suggestion by others and the credit to bob"))
            #expect(try outcome.json["failed"].text.contains("it is by bob, and restoring that needs the store's file"))
            #expect(try scene.alice.json("show", "1")["solution"]["title"].string == "Beer Barrel")
            #expect(try scene.alice.json("people")["people"].each("name").map(\.string) == ["alice"])
        }
    }
#endif
