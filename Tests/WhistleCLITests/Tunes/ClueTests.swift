import ProgramTestSupport
import Testing

@Suite(.onBothStores) struct ClueTests {
    let tunes: IdentifyTests
    var app: Sandbox { tunes.app }

    init() throws {
        tunes = try IdentifyTests()
        let book = """
            X:1\nT:Joy\nL:1/4\n\(IdentifyTests.joy)\nw: Spark-ling daugh-ter of the mea-dows\n
            X:2\nT:Other\nL:1/4\n\(IdentifyTests.invented)\nw: Pur-ple lan-terns on the wa-ter\n
            """
        try app.json("tunes", "add", app.folder.write(book.utf8, to: "book.abc"))
    }

    private func titles(_ arguments: String...) throws -> [String?] {
        try app.json(["identify"] + arguments)["matches"].each("title").map(\.string)
    }

    @Test func wordsNameATuneAloneOrWithItsMelodyAndTheTerminalSaysSo() throws {
        let alone = try app.json("identify", "--no-sound", "--words", "purple lanterns on a water")["matches"]
        #expect(
            alone.elements.first?.selecting(["by", "line", "title"]).text
                == #"{"by":["words"],"line":"Purple lanterns on the water","title":"Other"}"#)
        let hum = try tunes.whistle(IdentifyTests.joy, to: "joy.wav")
        let terminal = try PseudoTerminal(app, ["identify", hum, "--words", "daughter of the meadows"])
        #expect(try terminal.finish() == 0)
        for part in ["melody, words", "“Sparkling daughter of the meadows”", "duckduckgo.com/?q=Joy"] {
            #expect(terminal.screen.contains(part))
        }
    }

    @Test func aPipeGetsTheCluesAndTheLineInTheSameColumnsForASongAndATune() throws {
        func columns(_ arguments: String...) throws -> [String] {
            try app.run(["identify", "--limit", "1"] + arguments).succeeded().lines.flatMap {
                $0.split(separator: "\t", omittingEmptySubsequences: false).dropFirst(6).map(String.init)
            }
        }
        let hum = try tunes.whistle(IdentifyTests.joy, to: "joy.wav")
        #expect(
            try columns(hum, "--words", "daughter of the meadows") == [
                "", "", "melody,words", "Sparkling daughter of the meadows",
            ])
        try app.json("songs", "add", app.song(0, at: "Ann - Dawn.wav"))
        #expect(try columns(app.hum(of: 0)) == ["1", "Ann", "melody", ""])
    }

    @Test(.fileOnly) func aMatchsPlaceIsTheSameInItsRowItsHintAndTheLyrics() throws {
        try app.folder.write("[00:10.80]Silver kettles in the snow".utf8, to: "song.lrc")
        try app.json("songs", "add", app.song(0, at: "song.wav"))
        let found = try PseudoTerminal(app, ["identify", "--no-sound", "--words", "silver kettles in the snow"])
        try found.expect("0:10  song")
        try found.expect("--at 0:10")
        try PseudoTerminal(app, ["songs", "show", "1"]).expect("0:10  Silver")
    }

    @Test(.fileOnly) func anAuthorIsNotToldToAcceptWhatTheyHaveRejected() throws {
        try app.json("reject", app.record(), "--title", "Joy")
        try PseudoTerminal(app, ["show", "1"]).expect("`whistle suggest 1` names it.")
    }

    @Test func aTitleThatItIsNotIsLeftOut() throws {
        try app.json("import", tunes.whistle(IdentifyTests.joy, to: "joy.wav"))
        #expect(try titles("1").first == "Joy" && !titles("joy.wav", "--not", "x", "--not", "joy").contains("Joy"))
        try app.json("reject", "1", "--title", "Joy")
        #expect(try !titles("1").contains("Joy"))
    }

    @Test func anArtistOrAYearNarrowsTheSongs() throws {
        try app.addMusic()
        try app.json("songs", "edit", "2", "--year", "1984")
        let hum = try app.hum(of: 0)
        #expect(try titles(hum, "--artist", "cy") == ["Dusk"] && titles(hum, "--year", "1980-1989") == ["Noon"])
    }

    @Test(.fileOnly) func cluesThatMakeNoSenseAreRefused() throws {
        for (options, cause) in [
            (["--no-sound"], "needs --words"), (["1", "--no-sound", "--words", "x"], "no id or file"),
            (["1", "--words", " "], "empty"), (["1", "--timeline", "--not", "x"], "do not go together"),
            (["1", "--year", "80s"], "neither a year"),
        ] {
            try app.expectRefusal(["identify"] + options, code: 64, saying: cause)
        }
    }

    @Test func aHumFindsItsPlaceInAMemoAndIsNotStored() throws {
        let parts = [
            (try tunes.whistle(IdentifyTests.joy, to: "a.wav"), 0.0),
            (try tunes.whistle(IdentifyTests.invented, to: "b.wav"), 20),
        ]
        try app.json("import", tunes.memo(parts, to: "memo.wav"))
        let hum = try tunes.whistle(IdentifyTests.invented, tempo: 125, to: "hum.wav")
        let found = try #require(app.json("similar", hum)["similar"].elements.first)
        #expect(found["whistleId"].int == 1 && abs(found["at"].double - 29.6) < 1.5)
        #expect(try app.run(["similar", "-"], input: app.bytes(of: hum)).output.hasPrefix("1\t") && app.list() == [1])
    }
}
