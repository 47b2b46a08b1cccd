import ProgramTestSupport
import Testing
import WhistleModel

struct ParsingTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    @Test func optionsStandBeforeOrAfterTheCommandInEitherSpelling() throws {
        try app.json("--store=other.db", "--as", "Bob", "record", "--from=\(app.memo())", "--comments", "-a=b")
        try app.json("suggest", "--store", "other.db", "1", "--", "--help")
        let whistle = try app.run("show", "1", "--store", "other.db", "--json").json
        #expect(whistle.selecting(["author", "comments"]).text == #"{"author":"Bob","comments":"-a=b"}"#)
        #expect(whistle["suggestions"].each("text").map(\.string) == ["--help"])
        #expect(!app.has("whistle.db"))
    }

    @Test func theStoreIsInTheDataFolderByDefault() throws {
        try app.with(["WHISTLE_STORE": ""]).record()
        try app.with(["WHISTLE_STORE": "", "XDG_DATA_HOME": app.folder["data"]]).record()
        #expect(app.has(".local/share/whistle/whistle.db") && app.has("data/whistle/whistle.db"))
    }

    @Test(arguments: [
        ("lsit", "`whistle list`"), ("list --gnere jazz", "--genre?"), ("tunes ad x", "Did you mean add?"),
        ("list --sort duraton", "Did you mean duration?"), ("list --fields id,genr", "Did you mean genre?"),
        ("help recrod", "`whistle record`"), ("show", "needs ID"), ("show 1 2", "does not expect"),
        ("show #1", "not an id"), ("list --by bob", "--author?"), ("edit 1 --date today", "--recorded?"),
        ("show 99999999999999999999", "not an id"), ("list --limit 0", "from 1 up"), ("list --limit", "needs a value"),
        ("list --all --limit 3", "do not go together"), ("list --all=yes", "takes no value"),
        ("list --solved --unsolved", "do not go together"), ("record --seconds nan", "number of seconds"),
        ("record --seconds 1e400", "number of seconds"), ("record --seconds 9000", "2 hours"),
        ("edit 1", "nothing to change"),
        ("solve 1", "or both"), ("solve 1 Greensleeves", "--title"), ("record memo.wav", "--from"),
        ("list jazz", "--genre"), ("list -n0", "from 1 up"), ("identify x.wav --suggest", "needs a whistle"),
        ("--as= list", "name is empty"),
        ("serve --listen 8080", "HOST:PORT"), ("invite", "exactly one"), ("completions tcsh", "bash"),
    ])
    func wrongUsageSaysWhatWasMeant(line: String, saying: String) throws {
        try app.expectRefusal(line.split(separator: " ").map(String.init), code: 64, saying: saying)
    }

    @Test func theLargestNumbersCauseNoTrap() throws {
        try app.record()
        try app.json("tunes", "add", "--starter")
        let largest = String(Int.max)
        #expect(try app.list("--limit", largest) == [1])
        #expect(try app.json("tunes", "list", "--limit", largest)["next"].isNull)
        for line in [
            "show \(largest)", "edit 1 --private --if-version \(largest)", "play-export 1 --at 999999999",
            "tunes play 1 --at 999999999",
        ] {
            #expect(try app.run(line.split(separator: " ").map(String.init)).code == 1, "\(line)")
        }
    }

    @Test func everyCommandHasHelpWithAnExample() throws {
        let commands = try app.json("help")["commands"].each("name").compactMap(\.string)
        #expect(commands.count > 30)
        for name in commands {
            let words = name.split(separator: " ").map(String.init)
            let help = try app.run(["help"] + words).succeeded().output
            #expect(try app.run(words + ["--help"]).output == help)
            #expect(help.contains("\n  whistle \(name)"), "\(name)")
        }
        #expect(try app.run("--version").output == "whistle \(Release.version)\n")
    }

    @Test func doctorSaysHowToMendWhatIsMissing() throws {
        let checks = try app.finding([]).json("doctor")["checks"].elements
        let remedies = Dictionary(uniqueKeysWithValues: checks.map { ($0["name"].string, $0["remedy"].string ?? "") })
        #expect(remedies["ffmpeg"] == "sudo apt install ffmpeg" && remedies["store"] == "")
        #expect(remedies["recorder"]?.contains("alsa-utils") == true)
        #if Tags
            #expect(remedies["tags"] == "")
        #else
            #expect(remedies["tags"]?.contains("make build") == true)
        #endif
        #if Tunebooks
            #expect(remedies["tunebooks"] == "")
        #else
            #expect(remedies["tunebooks"]?.contains("libarchive13") == true)
        #endif
        #expect(!app.has("whistle.db"))
    }
}
