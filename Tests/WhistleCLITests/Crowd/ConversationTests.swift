import AudioTestSupport
import ProgramTestSupport
import Testing

@Suite(.onBothStores) struct ConversationTests {
    let (alice, bob, carol): (Sandbox, Sandbox, Sandbox)

    init() throws {
        alice = try Sandbox()
        (bob, carol) = (alice.acting(as: "bob"), alice.acting(as: "carol"))
        try alice.record()
        try bob.json("suggest", "1", "Take Five")
        _ = try alice.inbox()
    }

    @Test func aRejectedGuessStaysMarkedItsAuthorIsToldAndNobodyGuessesItAgain() throws {
        try bob.expectRefusal(["reject", "1", "1"], saying: "only its author")
        #expect(try bob.run("reject", "1", "1").errors.contains("--override") == (bob.served == nil))
        for _ in 1...2 { try alice.json("reject", "1", "1") }
        #expect(try carol.json("show", "1")["suggestions"].each("rejected").map(\.bool) == [true])
        #expect(try bob.inbox() == ["alice says that it is not “Take Five”."])
        try carol.expectRefusal(["suggest", "1", "take five"], saying: "it is not “take five”")
        #expect(
            try alice.json("reject", "1", "--title", "TAKE FIVE", "--undo")["suggestions"].each("rejected")[0].isNull)
        try carol.json("suggest", "1", "take five")
    }

    @Test func aTitleCanBeRejectedUnlessItIsTheSolutionAndAcceptingItTakesThatBack() throws {
        #expect(try alice.run("reject", "1", "--title", "So What").output == "2\n")
        try alice.json("solve", "1", "2")
        #expect(try alice.json("show", "1")["suggestions"].each("rejected").allSatisfy(\.isNull))
        try alice.expectRefusal(["reject", "1", "2"], saying: "reopen")
        try alice.expectRefusal(["reject", "1"], code: 64, saying: "either")
        try alice.expectRefusal(["reject", "1", "--title", "Blue Train", "--undo"], saying: "never rejected")
    }

    @Test func aRemarkTellsThoseWhoTookPartAndIsFoundButIsNoGuess() throws {
        try carol.json("comment", "1", "Where", "did you hear it?")
        let told = ["carol commented: “Where did you hear it?”"]
        #expect(try [alice, bob, carol].map { try $0.inbox() } == [told, told, []])
        let shown = try bob.json("show", "1")
        #expect(shown["suggestionCount"].int == 1 && shown["remarks"].each("id").map(\.int) == [2])
        #expect(try bob.run("show", "1").output.hasSuffix("\tcarol\tWhere did you hear it?\tremark\n"))
        #expect(try bob.list("--search", "hear") == [1] && alice.json("check")["ok"].bool == true)
        try alice.expectRefusal(["solve", "1", "2"], saying: "is a comment")
        try bob.expectRefusal(["delete", "--suggestion", "2", "--yes"], saying: "belongs to carol")
        try carol.json("delete", "--suggestion", "2", "--yes")
        #expect(try bob.list("--search", "hear") == [] && bob.json("show", "1")["suggestionCount"].int == 1)
    }

    @Test func aRemarkOnAPrivateWhistleReachesNobody() throws {
        try alice.json("edit", "1", "--private")
        try alice.json("comment", "1", "a secret")
        try bob.expectRefusal(["comment", "1", "hello"], saying: "no whistle 1")
        #expect(try bob.inbox() == [] && bob.list("--search", "secret") == [])
    }

    @Test func remarksAndRejectionsTravelInAnExport() throws {
        try alice.json("comment", "1", "On the bus")
        try alice.json("reject", "1", "1")
        try alice.json("export", "out")
        try alice.json("delete", "1", "--yes")
        for _ in 1...2 { try alice.json("import", "out") }
        let shown = try alice.json("show", "2")
        #expect(shown["remarks"].each("text").map(\.string) == ["On the bus"])
        #expect(
            shown["suggestions"].elements.map { $0.selecting(["rejected", "text"]).text } == [
                #"{"rejected":true,"text":"Take Five"}"#
            ])
    }

    @Test func oneImportIsOneNotification() throws {
        try bob.json("subscribe", "--all")
        try alice.json(["import"] + (1...3).map { try alice.memo("\($0).wav", number: $0) })
        try alice.json("import", alice.memo("4.wav", number: 4))
        #expect(try bob.inbox() == ["alice added 3 whistles.", "There's a new whistle in the Unknown genre."])
    }

    @Test(.requires("ffmpeg"), arguments: ["m4a", "flac", "wav"])
    func aMemosNameBecomesItsCommentsUnlessSomeAreGiven(ending: String) throws {
        let memo = alice.folder["named.\(ending)"]
        try Programs.ffmpeg(["-i", alice.memo(), "-metadata", "title=Café: an idea", memo])
        let comments = try [[], ["--comments", ""], ["--comments", "mine"]].map {
            try alice.json(["record", "--from", memo] + $0)["comments"].string
        }
        #expect(comments == ["Café: an idea", "", "mine"])
    }
}
