#if Server && Remote
    import AudioTestSupport
    import ProgramTestSupport
    import Testing

    struct LoginTests {
        let scene: RemoteScene
        /// Without a token, and with no store named.
        let app: Sandbox

        init() throws {
            scene = try RemoteScene()
            app = scene.owner.with(["WHISTLE_STORE": "", "WHISTLE_USER": "mallory"])
        }

        @Test func aLoginKeepsItsTokenPrivatelyUntilTheLogout() throws {
            let store = ["--store", scene.relay.address + "/"]
            try app.expectRefusal(store + ["list"], saying: "not logged in")
            #expect(
                try app.run(["login"], input: Array("\(scene.link)\r\n".utf8)).output
                    == "alice\t\(scene.relay.address)\n")
            #expect(try app.shell("cd $XDG_CONFIG_HOME; stat -c %a whistle whistle/*").lines == ["700", "600"])
            #expect(try app.json(store + ["record", "--from", app.memo()])["author"].string == "alice")
            #expect(try app.list() == [] && scene.owner.list() == [1] && !app.has("http:"))
            try app.json("login", scene.link, "--default")
            #expect(try app.list() == [1])
            try app.json("logout")
            #expect(try app.list() == [])
            try app.expectRefusal(store + ["list"], saying: "whistle login")
            try app.expectRefusal(["logout"], saying: "not logged in")
        }

        @Test func aLinkThatIsDeadOrNoLinkIsRefusedAndNothingIsKept() throws {
            try scene.owner.json("invite", "--revoke", "alice")
            try app.expectRefusal(["login", scene.link], saying: "revoked")
            try scene.alice.expectRefusal(["list"], saying: "revoked")
            try app.expectRefusal(["login", scene.relay.address], code: 64, saying: "not an invitation link")
            try app.expectRefusal(["list", "--store", scene.link], code: 64, saying: "whistle login")
            try app.expectRefusal(["list", "--store", "ftp://127.0.0.1"], code: 64, saying: "not a web address")
            #expect(try app.shell("test -e $XDG_CONFIG_HOME/whistle").code == 1)
        }

        @Test func theTokenSaysWhoActs() throws {
            try scene.alice.expectRefusal(
                ["record", "--from", app.memo(), "--as", "bob"], saying: "that is alice, not bob")
            #expect(try scene.alice.json("record", "--from", app.memo(), "--as", "ALICE")["id"].int == 1)
            let doctor = try scene.alice.json("doctor")
            #expect(doctor["user"].string == "alice" && doctor["store"].string == scene.relay.address)
        }

        @Test(arguments: [
            "backup copy.db", "check", "reindex", "serve", "people rename a b", "tunes remove 1",
            "delete 1 --yes --override",
        ])
        func anOwnersCommandSaysThatItNeedsTheFile(command: String) throws {
            try scene.alice.expectRefusal(
                command.split(separator: " ").map(String.init), saying: "needs the store's file")
        }

        @Test func onlyItsAuthorGetsAnOriginalAndAnExportHoldsTheSoundOfAll() throws {
            let bob = try scene.acting(as: "bob")
            try bob.record("--comments", "one\r\ntwo\nthree")
            try scene.alice.record("--private", number: 1)
            try scene.alice.expectRefusal(["play-export", "1", "--format", "original"], saying: "only to its author")
            #expect(try scene.alice.json("export", "out")["whistles"].int == 2)
            #expect(try app.shell("cd out/audio; stat -c '%a %n' *").lines == ["600 1-memo.flac", "600 2-memo.wav"])
            #expect(try app.bytes(of: "out/audio/2-memo.wav") == app.bytes(of: "memo.wav"))
            let other = scene.owner.using(store: "other.db")
            #expect(
                try other.json("import", "out")["imported"].each("comments").map(\.string) == ["one\r\ntwo\nthree", ""])
            #expect(try other.clip(of: "1") == scene.owner.clip(of: "1"))
            let again = try scene.alice.json("import", "out")["skipped"].each("reason").map(\.string)
            #expect(again == ["already stored as whistle 1", "already stored as whistle 2"])
        }

        @Test func aPageLongerThanTheServersIsJoined() throws {
            try scene.owner.record()
            try RawDatabase(scene.owner.store).execute(
                """
                WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 700)
                INSERT INTO whistle (uid, audio_id, genre_id, author_id, created, duration, sample_rate, channels)
                SELECT i, 1, 1, 1, i, 1, 8000, 1 FROM n
                """)
            for option in ["--limit=600", "--all"] {
                #expect(
                    try scene.alice.run("list", "--json", option).bytes
                        == scene.owner.run("list", "--json", option).bytes)
            }
        }

        @Test(.requires("openssl")) func aCertificateIsVerified() throws {
            try app.shell(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
                    + "-subj /CN=whistle -addext subjectAltName=IP:127.0.0.1"
            ).succeeded()
            let (server, address) = try scene.owner.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem")
            let secure = scene.alice.with(["WHISTLE_STORE": address])
            try secure.expectRefusal(["list"], saying: "cannot trust the certificate")
            #expect(try secure.with(["SSL_CERT_FILE": "cert.pem"]).record() == "1" && server.isRunning)
            try secure.expectRefusal(["list", "--store", address.replacing("https", with: "http")], saying: "https")
        }

        @Test func aCommandOnAFileLoadsNoNetworkLibrary() throws {
            func libraries(_ app: Sandbox) throws -> String {
                try app.with(["LD_DEBUG": "files"]).run("list").succeeded().errors
            }
            #expect(try !libraries(scene.owner).contains(/libcurl|microhttpd/))
            #expect(try libraries(scene.alice).contains("libcurl"))
        }

        @Test(arguments: [("memo.wav", "Sending"), ("memo.wav --timeline", "Sending"), ("--unsolved", "1 of 1")])
        func identifyingShowsItsProgressOnATerminal(arguments: String, progress: String) throws {
            try scene.owner.json("tunes", "add", "--starter")
            try scene.alice.record()
            let terminal = try PseudoTerminal(
                scene.alice, ["identify"] + arguments.split(separator: " ").map(String.init))
            try terminal.finish()
            #expect(terminal.raw.contains(progress))
        }

        @Test func aLinkIsTakenAsAMailGivesIt() throws {
            #expect(try app.json("login", "<\(scene.link)>.")["name"].string == "alice")
        }
    }
#endif
