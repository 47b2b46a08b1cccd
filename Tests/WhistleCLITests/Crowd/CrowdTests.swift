import ProgramTestSupport
import Testing
import WhistleModel

@Suite(.onBothStores) struct CrowdTests {
    let (alice, bob, carol): (Sandbox, Sandbox, Sandbox)

    init() throws {
        alice = try Sandbox()
        (bob, carol) = (alice.acting(as: "bob"), alice.acting(as: "carol"))
    }

    @Test func eachOfThreePeopleHearsExactlyWhatTheyShould() throws {
        try alice.record("--genre", "jazz")
        for person in [alice, carol] { try person.json("subscribe", "jazz") }
        try alice.record("--genre", "jazz")
        try alice.record("--genre", "jazz", "--private")
        try alice.record("--genre", "pop")
        try alice.json("suggest", "2", "My own guess")
        try bob.json("suggest", "2", "Take Five")
        let solved = try alice.json("solve", "2", "2")
        #expect(
            solved["solution"].text == #"{"author":"bob","suggestionId":2,"title":"Take Five"}"#
                && solved["version"].int == 2)
        let news = try carol.json("inbox", "--keep")["notifications"].elements.map {
            $0.selecting(["kind", "whistleId"]).text
        }
        #expect(news == [#"{"kind":"whistle","whistleId":2}"#])
        #expect(try carol.inbox() == ["There's a new whistle in the Jazz genre."])
        #expect(try alice.inbox() == ["bob suggested “Take Five” for your whistle."])
        #expect(try bob.inbox() == ["Your suggestion “Take Five” was accepted."])
        #expect(try alice.inbox() + bob.inbox() + carol.inbox() == [])
        #expect(try bob.json("inbox", "--all")["notifications"].each("kind").map(\.string) == ["accepted"])
        #expect(try carol.json("stats")["solvers"].text == #"[{"name":"bob","solved":1}]"#)
    }

    @Test func aWhistleIsAnnouncedOnceWhenItTurnsPublicAndNeverAfterUnsubscribing() throws {
        try alice.record("--genre", "jazz", "--private")
        try bob.json("subscribe", "jazz")
        try alice.record("--genre", "jazz", "--private")
        for flag in ["--public", "--private", "--public"] { try alice.json("edit", "1", "2", flag) }
        #expect(try bob.json("inbox")["notifications"].each("whistleId").map(\.int) == [2])
        #expect(try bob.json("unsubscribe", "jazz").text == #"{"genres":[]}"#)
        try alice.record("--genre", "jazz")
        #expect(try bob.inbox() == [])
    }

    @Test(.fileOnly) func aPrivateWhistleLeavesNoTraceInAnyCommandOfAnother() throws {
        try bob.record("--genre", "jazz")
        try bob.json("subscribe", "jazz")
        let commands = [
            "list", "list --all --genre jazz", "list --search secret", "list --search se", "list --solved",
            "list --author alice",
            "show 2", "suggest 2 guess", "play 2", "play-export 2", "edit 2 --public --override",
            "delete 2 --yes --override",
            "delete --suggestion 1 --yes --override", "solve 2 --reopen --override", "solve 1 1", "identify 2",
            "identify --unsolved", "genres", "people", "people rename alice bob", "stats", "inbox --all", "reindex",
            "doctor",
            "completions --values whistles",
        ]
        func answers() throws -> [String] {
            try commands.map { try bob.run($0.split(separator: " ").map(String.init) + ["--json"]).output }
        }
        let before = try answers()
        try alice.record("--genre", "jazz", "--comments", "secret", number: 1)
        try alice.json("suggest", "2", "secret guess")
        try alice.json("solve", "2", "1")
        try alice.json("edit", "2", "--private")
        for (command, (earlier, later)) in zip(commands, zip(before, try answers())) {
            #expect(earlier == later, "\(command)")
        }
        #expect(try alice.acting(as: "ALICE").list("--search", "secret") == [2])
    }

    @Test func onlyAnAuthorChangesARecordUnlessOverridden() throws {
        try alice.record()
        for text in ["one", "two", "three"] { try bob.json("suggest", "1", text) }
        for line in [["edit", "1", "--genre", "pop"], ["solve", "1", "1"], ["delete", "1", "--yes"]] {
            try bob.expectRefusal(line, saying: "belongs to alice")
        }
        try carol.expectRefusal(["delete", "--suggestion", "1", "--yes"], saying: "belongs to bob")
        try bob.json("delete", "--suggestion", "1", "--yes")
        try alice.json("delete", "--suggestion", "2", "--yes")
        #expect(try carol.json("solve", "1", "3", "--override")["suggestionCount"].int == 1)
    }

    @Test func ofTwoEditsOfOneVersionOneWinsAndTheOtherIsToldWhatChanged() throws {
        try alice.record()
        let edits = try ["first", "second"].map {
            try alice.start(["edit", "1", "--comments", $0, "--if-version", "1"])
        }
        let outcomes = try edits.map { try $0.finish() }.sorted { $0.code < $1.code }
        let comments = try #require(alice.json("show", "1")["comments"].string)
        #expect(outcomes.map(\.code) == [0, 1])
        #expect(outcomes[1].errors.contains("at version 2, not 1: comments is now “\(comments)”"))
    }

    @Test func anEditIsAllOrNone() throws {
        try alice.record()
        try bob.record()
        try alice.expectRefusal(["edit", "1", "2", "--genre", "pop"], saying: "belongs to bob")
        #expect(try alice.list("--genre", "pop") == [])
    }

    @Test func deletingTheAcceptedSuggestionLeavesTheWhistleSolved() throws {
        try alice.record()
        try bob.json("suggest", "1", "Take Five")
        try alice.json("solve", "1", "1")
        try bob.json("delete", "--suggestion", "1", "--yes")
        #expect(
            try alice.json("show", "1")["solution"].text == #"{"author":"bob","suggestionId":null,"title":"Take Five"}"#
        )
        #expect(try alice.json("solve", "1", "--reopen")["solution"].isNull)
    }

    @Test func aSuggestionOnAnotherWhistleCannotSolveThisOne() throws {
        try alice.record()
        try alice.record()
        try bob.json("suggest", "2", "Take Five")
        try alice.expectRefusal(["solve", "1", "1"], saying: "is on whistle 2")
    }

    @Test(.fileOnly) func aMergeGivesOneNameEverythingOfTheOther() throws {
        try bob.json("subscribe", "unknown")
        try carol.json("subscribe", "unknown")
        try alice.record()
        try bob.record("--private")
        try bob.json("suggest", "1", "Take Five")
        #expect(try alice.json("people", "rename", "BOB", "Carol")["merged"].bool == true)
        try alice.json("people", "rename", "carol", "Caroline")
        #expect(try alice.run("people").lines == ["alice\t1\t0\t0", "Caroline\t0\t1\t0"])
        #expect(try alice.acting(as: "caroline").list("--mine") == [2])
        #expect(try alice.acting(as: "caroline").inbox().count == 1)
        #expect(try alice.inbox() == ["Caroline suggested “Take Five” for your whistle."])
    }

    @Test func aGenreIsTheSameHoweverItIsTyped() throws {
        #expect(try alice.json("genres", "add", "Música Popular")["added"].bool == true)
        #expect(try alice.json("genres", "add", "musica-popular").text == #"{"added":false,"name":"Música Popular"}"#)
        try alice.record("--genre", "MUSICAPOPULAR")
        #expect(try alice.run("genres").lines.contains("Música Popular\t1\t0\tfalse"))
    }

    @Test(.fileOnly) func anInvitationIsStoredHashedAndAKnownNameNeedsExisting() throws {
        try bob.record()
        try alice.expectRefusal(["invite", "Bob"], saying: "--existing")
        #expect(try alice.run("invite", "dave").succeeded().errors.contains("only on this computer"))
        try alice.json("invite", "Bob", "--existing", "--url", "https://tunes.example.org/")
        let invitation = try alice.json("invite", "erin")
        let token = try #require(invitation["token"].string)
        #expect(invitation["url"].string == "https://tunes.example.org/join/\(token)" && token.count == 64)
        #expect(!String(decoding: try alice.bytes(of: alice.store), as: UTF8.self).contains(token))
        try alice.json("invite", "--revoke", "BOB")
        #expect(try alice.json("invite", "--list")["invitations"].each("name").map(\.string) == ["dave", "erin"])
    }
}
