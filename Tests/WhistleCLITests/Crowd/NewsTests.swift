import ProgramTestSupport
import Testing

struct NewsTests {
    let (alice, bob, carol): (Sandbox, Sandbox, Sandbox)

    init() throws {
        alice = try Sandbox()
        (bob, carol) = (alice.acting(as: "bob"), alice.acting(as: "carol"))
    }

    @Test func followingAllCoversLaterGenresUntilItIsTakenBack() throws {
        let followed = try bob.json("subscribe", "--all")
        #expect(followed["all"].bool == true && followed["genres"].elements.count == 11)
        try alice.json("genres", "add", "Polka")
        try alice.record("--genre", "polka", "--comments", "on the bus")
        let notice = try bob.json("inbox", "--keep")["notifications"].elements[0]
        #expect(notice["author"].string == "alice" && notice["text"].string == "on the bus")
        #expect(try bob.run("inbox").output.hasSuffix("in the Polka genre.\talice\ton the bus\n"))
        #expect(try bob.json("unsubscribe", "--all").text == #"{"genres":[]}"#)
        try alice.json("genres", "add", "Tango")
        #expect(try bob.json("subscribe")["genres"].elements.isEmpty)
        try bob.expectRefusal(["subscribe", "jazz", "--all"], code: 64, saying: "do not go together")
    }

    @Test func aCleanTitleLeavesTheCreditWithWhoeverKnewAndIsNoSecondNews() throws {
        try alice.record()
        try bob.json("suggest", "1", "so what by miles?? https://a.example")
        for title in ["So what", "So What"] { try alice.json("solve", "1", "1", "--title", title) }
        #expect(
            try alice.json("solve", "1", "1")["solution"].text
                == #"{"author":"bob","suggestionId":1,"title":"So What"}"#)
        #expect(try bob.inbox().count == 1 && bob.json("stats")["solvers"].each("name").map(\.string) == ["bob"])
    }

    @Test func everyoneWhoGuessedHearsOfTheSolutionOnce() throws {
        try alice.record()
        for (person, guess) in [(bob, "Take Five"), (carol, "So What"), (carol, "Blue Train"), (alice, "Mine")] {
            try person.json("suggest", "1", guess)
        }
        _ = try alice.inbox()
        try alice.json("solve", "1", "1")
        #expect(try bob.inbox() == ["Your suggestion “Take Five” was accepted."])
        #expect(try carol.inbox() == ["alice's whistle is solved: “Take Five”."])
        for _ in 1...2 {
            try alice.json("solve", "1", "--title", "Take Ten")
            _ = try carol.inbox()
        }
        #expect(try carol.json("inbox", "--all")["notifications"].elements.count == 2)
        try alice.json("solve", "1", "--reopen")
        #expect(try alice.inbox() + bob.inbox() == [])
    }
}
