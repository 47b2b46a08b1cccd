#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleModel

    @Suite struct HostTests {
        private let alice: Sandbox
        private let server: RunningProgram
        private let address: String
        /// A host at a remote command line.
        private let maya: Sandbox

        init() throws {
            alice = try Sandbox()
            (server, address) = try alice.serve()
            let token = try alice.json("invite", "Maya", "--host")["token"].string ?? ""
            maya = alice.with(["WHISTLE_STORE": address, "WHISTLE_TOKEN": token])
        }

        @Test func aHostInvitesNewNamesAndRevokesAnyoneButAHost() throws {
            try alice.record("--private")
            let link = try maya.json("invite", "Bob/B")
            #expect(link.keys == ["name", "token", "url"] && link["url"].string?.hasPrefix(address + "/join/") == true)
            let bob = maya.with(["WHISTLE_TOKEN": link["token"].string ?? ""])
            #expect(try bob.run("invite", "carol").errors.contains("only a host"))
            for name in ["ALICE", "bob/b", "maya"] {
                #expect(try maya.run("invite", name).errors.contains("opens their private whistles"))
            }
            for flag in ["--existing", "--host"] {
                #expect(try maya.run("invite", "alice", flag).errors.contains("needs the store's file"))
            }
            #expect(try maya.json("invite", "--list")["invitations"].each("host").map(\.bool) == [nil, true])
            #expect(try maya.json("invite", "--revoke", "bob/b")["links"].int == 1 && bob.run("list").code == 1)
            #expect(try maya.run("invite", "--revoke", "maya").errors.contains("is a host"))
            try alice.json("invite", "--revoke", "maya")
            let again = try maya.with(["WHISTLE_TOKEN": alice.invite("maya")])
            #expect(try again.run("invite", "--list").errors.contains("only a host"))
        }

        @Test func aHostDeletesWhatIsPublicChangesNothingAndSeesNothingPrivate() throws {
            for (id, privacy) in [("1", "--public"), ("2", "--private")] {
                try alice.record()
                try alice.acting(as: "bob").json("suggest", id, "rude")
                try alice.json("edit", id, privacy)
            }
            for line in ["edit 1 --genre pop", "solve 1 1", "share 1"] {
                #expect(try maya.run(line.split(separator: " ").map(String.init)).errors.contains("belongs to alice"))
            }
            #expect(try maya.run("delete", "2", "--yes").errors.contains("there is no whistle 2"))
            #expect(try maya.run("delete", "--suggestion", "2", "--yes").errors.contains("there is no suggestion 2"))
            try maya.json("delete", "--suggestion", "1", "--yes")
            try maya.json("delete", "1", "--yes")
            #expect(try alice.list() == [2])
        }

        @Test(arguments: [false, true]) func genresAreRenamedMergedAndRemoved(isRemote: Bool) throws {
            let (host, bob) = (isRemote ? maya : alice, alice.acting(as: "bob"))
            func genres() throws -> [String?] { try alice.json("list")["whistles"].each("genre").map(\.string) }
            try bob.json("subscribe", "soul")
            try alice.record("--genre", "soul")
            try alice.record("--genre", "soul", "--private")
            #expect(try host.json("genres", "rename", "soul", "Soul/Funk")["merged"].bool == false)
            #expect(
                try host.json("genres", "rename", "soul/funk", "JAZZ").text
                    == #"{"from":"Soul/Funk","merged":true,"to":"Jazz"}"#)
            #expect(try genres() == ["Jazz", "Jazz"] && bob.json("subscribe")["genres"].text == #"["Jazz"]"#)
            #expect(try alice.run("edit", "1", "--private", "--if-version", "1").errors.contains("genre is now “Jazz”"))
            #expect(try host.json("genres", "remove", "jazz")["removed"].string == "Jazz")
            #expect(try genres() == ["Unknown", "Unknown"] && bob.json("subscribe")["genres"].elements.isEmpty)
            #expect(try bob.json("inbox")["notifications"].elements.count == 1)
            #expect(try host.run("genres", "remove", "unknown").errors.contains("stays as it is"))
            #expect(try host.run("genres", "rename", "jazz", "x").errors.contains("there is no genre"))
            #expect(try alice.json("check")["ok"].bool == true)
        }

        @Test func aHostAddsTunebooksWithTheReportThatTheFileGives() throws {
            try alice.shell(
                #"mkdir -p books/old; printf 'X:1\nT:Caf\351\nL:1/4\nK:C\nCDEF GABc cBAG FEDC\n' > books/old/a.abc; echo diary > books/notes.txt"#
            ).succeeded()
            let line = ["tunes", "add", "books", "--starter", "--encoding", "latin1"]
            let report = try maya.json(line)
            #expect(try report.text == alice.using(store: "other.db").json(line).text && report["added"].int > 1)
            #expect(try alice.json("tunes", "list", "--search", "café")["tunes"].elements.count == 1)
            let again = try maya.run("tunes", "add", "books/old/a.abc", "books/notes.txt", "--json").json
            #expect(again["failed"].each("path").map(\.string) == ["books/notes.txt"] && again["added"].int == 0)
        }

        @Test(.requires("zbarimg")) func theQRCodeOfAnInvitationScansAsItsLink() throws {
            let host = Client(address: address).bearing(maya.variables["WHISTLE_TOKEN"] ?? "")
            let invitation = try host("POST /api/invitations", ["name": "Bob"]).json
            let rows = invitation["qr"].elements.compactMap(\.string)
            #expect(try scan(rows.map { $0.map { $0 == "1" } }, onDark: false) == invitation["url"].string)
        }

        @Test(.requires("zbarimg")) func theQRCodeOnADarkTerminalScansAsItsLink() throws {
            let terminal = try PseudoTerminal(alice, ["invite", "Bob"])
            #expect(try terminal.finish() == 0)
            let lines = terminal.screen.split(separator: "\n").filter { $0.contains("█") }
            let rows = lines.flatMap { line in ["▀█", "▄█"].map { light in line.map { !light.contains($0) } } }
            let link = try #require(terminal.screen.firstMatch(of: /http\S+/)).output
            #expect(try scan(rows, onDark: true) == link)
        }

        /// What a scanner reads in these rows, where true is dark.
        private func scan(_ rows: [[Bool]], onDark: Bool) throws -> String {
            let span = -16..<(rows.count + 4) * 4
            let pixels = span.flatMap { y in
                span.map { x in min(x, y) < 0 ? nil : rows.dropFirst(y / 4).first?.dropFirst(x / 4).first }
            }
            let gray = pixels.map { $0 ?? onDark ? UInt8(0) : 255 }
            try alice.folder.write("P5 \(span.count) \(span.count) 255\n".utf8 + gray, to: "code.pgm")
            return try alice.shell("zbarimg -q --raw --nodbus code.pgm").output.trimmed
        }
    }

    extension PageTests {
        @Test func aHostInvitesRevokesMergesAGenreAndDeletesARudeGuess() throws {
            let id = try sandbox.record("--genre", "soul")
            try sandbox.json("suggest", id, "rude")
            try sandbox.json("invite", "maya", "--host")
            let (server, address) = try sandbox.serve()
            let maya = try browser(for: "maya", at: address)
            try maya.click("a.status")
            try maya.click(".suggestions button")
            try maya.confirm()
            try maya.wait(for: "None yet")
            try maya.press("Host")
            try maya.type("Bob\u{E007}", into: "input[name=name]")
            try maya.wait(until: "$('.qr')")
            try maya.click("[aria-label='Revoke Bob']")
            try maya.confirm()
            try maya.wait(until: "!$('.invitees').innerText.includes('Bob')")
            try maya.click("[aria-label='Rename Soul']")
            try maya.answer("jazz")
            try maya.wait(for: "merged into Jazz", in: "#toasts")
            let book = try sandbox.folder.write("X:1\nT:Scale\nK:C\nCDEF GABc cBAG FEDC\n".utf8, to: "a.abc")
            try maya.type(book, into: "input[type=file]")
            try maya.wait(for: "Added 1 tune", in: ".reports")
            #expect(try sandbox.json("show", id)["genre"].string == "Jazz")
            #expect(try maya.faults() == [] && server.isRunning)
        }
    }
#endif
