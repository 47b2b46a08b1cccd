#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleKit
    import WhistleModel

    @testable import WhistleServer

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

        private var stranger: Client { Client(address: address) }

        /// Trades the link of an invitation.
        private func secret(for invitation: JSON) throws -> String {
            try #require(stranger("POST /join/\(invitation["token"].string ?? "")").json["token"].string)
        }

        /// Someone at a command line of their own, who has logged in with this invitation.
        private func loggedIn(with invitation: JSON) throws -> Sandbox {
            let sandbox = try Sandbox().with(["WHISTLE_STORE": address])
            try sandbox.json("login", invitation["url"].string ?? "")
            return sandbox
        }

        @Test func aHostsLinkOpensNothingItselfSurvivesAPreviewAndWorksOnce() throws {
            let link = try maya.json("invite", "bob")
            let token = link["token"].string ?? ""
            let preview = try stranger("GET /join/\(token)")
            #expect(preview.text.contains("Join as bob") && preview.headers["set-cookie"] == nil)
            let lost = try secret(for: link)
            let bob = try loggedIn(with: link)
            try bob.record("--private")
            #expect(try bob.list() == [1])
            for dead in [token, lost] {
                #expect(try stranger.bearing(dead)("GET /api/whistles/1").status == 401)
                for method in ["GET", "POST"] { #expect(try stranger("\(method) /join/\(dead)").status == 401) }
            }
        }

        @Test func aHostWhoUsesTheirOwnLinkSeesNothingPrivateThatOthersStoreUnderTheName() throws {
            let unused = try maya.json("invite", "dora")
            try alice.acting(as: "dora").record("--private")
            #expect(try stranger("POST /join/\(unused["token"].string ?? "")").status == 401)

            let impostor = try loggedIn(with: maya.json("invite", "alice"))
            let second = try loggedIn(with: impostor.json("invite", "--me"))
            try alice.record("--private")
            try maya.with(["WHISTLE_TOKEN": alice.invite("alice")]).record("--private")
            try alice.json("suggest", alice.record(), "a secret")
            try alice.acting(as: "bob").json("suggest", "4", "a secret")
            try alice.json("edit", "4", "--private")
            try loggedIn(with: maya.json("invite", "eve")).record("--private")
            try alice.json("people", "rename", "eve", "alice", "--as", "eve")
            #expect(try alice.list() == [5, 4, 3, 2])
            for device in [impostor, second] {
                #expect(try device.list() == [] && device.json("stats")["whistles"].int == 0)
                #expect(try device.json("inbox")["notifications"].elements.isEmpty)
                #expect(try device.run("edit", "2", "--public").errors.contains("there is no whistle 2"))
            }
            #expect(
                try impostor.json("import", impostor.memo())["imported"].elements.count == 1,
                "not even its hash is known")
        }

        @Test func aHostWhoUsesTheirOwnLinkChangesOnlyWhatTheyStoreWithIt() throws {
            let impostor = try loggedIn(with: maya.json("invite", "dora"))
            let dora = alice.acting(as: "dora")
            try alice.json("suggest", dora.record(), "Take Five")
            let changes = [
                "edit 1 --private", "delete 1 --yes", "solve 1 1", "reject 1 1", "share 1", "share 1 --revoke",
                "delete --suggestion 1 --yes", "play-export 1 --format original",
            ]
            let before = try dora.json("show", "1").text
            for line in changes { #expect(try impostor.run(line.split(separator: " ").map(String.init)).code == 1) }
            #expect(try dora.json("show", "1").text == before)
            try impostor.json("edit", impostor.record(number: 1), "--private")
            try impostor.json("delete", "2", "--yes")
        }

        @Test func aLimitedLinkSolvesOnlyTheWhistlesThatItStored() throws {
            let impostor = try loggedIn(with: maya.json("invite", "dora"))
            try alice.json("tunes", "add", "--starter")
            let tune = alice.folder["tune.wav"]
            try alice.json("tunes", "play", "1", "--seconds", "10", "-o", tune)
            for person in [alice.acting(as: "dora"), impostor] { try person.json("record", "--from", tune) }
            let run = try impostor.json("identify", "--unsolved", "--solve", "--yes")
            #expect(run["results"].elements.count == 2 && run["solved"].text == "[2]")
        }

        /// Release 2 wrote this store. A host invited alice and bob, and later the owner invited alice too. At the file,
        /// alice stored 1 and, privately, 2. With his link and the page's keys, bob stored 3 and, privately, 4.
        @Test func aLinkThatAHostSawUnderRelease2GoesOnWorkingAndOpensNothingPrivate() throws {
            let (owner, fixture) = (try Sandbox(), "\(Sandbox.checkout)/Tests/Fixtures/version-2-hosted")
            try owner.shell("cat '\(fixture)/whistle.db' > whistle.db").succeeded()
            let tokens = try JSON(parsing: owner.bytes(of: "\(fixture)/tokens.json"))
            let (server, address) = try owner.serve()
            func holder(_ token: String?) -> Sandbox {
                owner.with(["WHISTLE_STORE": address, "WHISTLE_TOKEN": token ?? ""])
            }
            let (impostor, bob) = (holder(tokens["aliceByHost"].string), holder(tokens["bobByHost"].string))

            try owner.record("--private")
            #expect(try impostor.list() == [3, 1] && bob.list() == [3, 1])
            #expect(try holder(tokens["aliceByOwner"].string).list() == [5, 3, 2, 1])
            #expect(try impostor.run("delete", "1", "--yes").errors.contains("not stored with your link"))
            #expect(try impostor.json("export", "out")["whistles"].int == 2)
            #expect(try owner.shell("ls out/audio/1-*").output.hasSuffix(".flac\n"))

            try bob.json("solve", "3", "--title", "Take Five")
            try bob.json("edit", bob.record(), "--genre", "jazz")
            #expect(try bob.run("edit", "3", "--private").errors.contains("a host may have a copy"))
            #expect(try bob.run("record", "--from", bob.memo(), "--private").errors.contains("a host may have a copy"))

            let renewed = try holder(owner.invite("bob"))
            try renewed.json("edit", "3", "--private")
            #expect(try renewed.list() == [6, 4, 3, 1] && bob.list() == [6, 1])
            try holder(tokens["host"].string).json("invite", "--list")
            #expect(try owner.json("check")["ok"].bool == true && server.isRunning)
        }

        /// What the store would hold had maya, who came before bob, been something else than the host that she is.
        @Test(arguments: [
            // A member.
            ("UPDATE invitation SET host = 0", 200),
            // The owner, who has no link and records on the file.
            ("DELETE FROM invitation WHERE host; UPDATE whistle SET author_id = 1 WHERE id = 1", 200),
            // A host who came after bob.
            (
                "INSERT INTO person VALUES (4, 'di', 'di', 0); UPDATE invitation SET person_id = 4 WHERE host; UPDATE whistle SET author_id = 1 WHERE id = 1",
                200
            ),
            // A host who was revoked: with nothing stored; with something, on the page; and also on the file.
            ("DELETE FROM invitation WHERE host", 404),
            ("DELETE FROM invitation WHERE host; UPDATE whistle SET author_id = 1 WHERE id = 3", 404),
            ("DELETE FROM invitation WHERE host; UPDATE whistle SET author_id = 1 WHERE id IN (1, 3)", 404),
            // And then invited again, or merged into another.
            ("UPDATE invitation SET host = 0, created = 1e15 WHERE host", 404),
            (
                "UPDATE invitation SET host = 0, created = 1e15 WHERE host; UPDATE whistle SET author_id = 1 WHERE id = 3",
                404
            ),
            ("DELETE FROM invitation WHERE host; DELETE FROM person WHERE id = 1", 404),
        ])
        func theLinksOfARelease2StoreOpenWhatTheyDidUnlessAHostMayHaveMadeThem(change: String, status: Int) throws {
            let (owner, fixture) = (try Sandbox(), "\(Sandbox.checkout)/Tests/Fixtures/version-2-hosted")
            try owner.shell("cat '\(fixture)/whistle.db' > whistle.db").succeeded()
            try RawDatabase(owner.store).execute(change)
            let token = try JSON(parsing: owner.bytes(of: "\(fixture)/tokens.json"))["bobByHost"].string ?? ""
            let (server, address) = try owner.serve()
            #expect(
                try Client(address: address).bearing(token)("GET /api/whistles/4").status == status && server.isRunning)
        }

        @Test func aMemberAddsDevicesThatSeeWhatTheFirstDoes() throws {
            let bob = try loggedIn(with: maya.json("invite", "bob"))
            try bob.record("--private")
            let (replaced, link) = (try bob.json("invite", "--me"), try bob.json("invite", "--me"))
            #expect(
                try stranger("GET /join/\(link["token"].string ?? "")").text.contains(
                    "only if you made this link yourself"))
            let phone = try loggedIn(with: link)
            try phone.record("--private")
            #expect(try phone.list() == [2, 1] && bob.list() == [2, 1])
            for used in [replaced, link] { #expect(throws: Unexpected.self) { try loggedIn(with: used) } }
            #expect(try maya.json("invite", "--revoke", "bob")["links"].int == 2 && phone.run("list").code == 1)
        }

        @Test func onlyTheNewLinkIsAHosts() throws {
            let earlier = try loggedIn(with: maya.json("invite", "di"))
            let owners = try maya.with(["WHISTLE_TOKEN": alice.invite("di")])
            let host = try loggedIn(with: alice.json("invite", "di", "--existing", "--host", "--url", address))
            try alice.record()
            for di in [earlier, owners] {
                #expect(try di.run("invite", "eve").errors.contains("only a host"))
                #expect(try di.run("delete", "1", "--yes").errors.contains("belongs to alice"))
            }
            try host.json("delete", "1", "--yes")
        }

        @Test func anUnusedLinkIsReplacedAndEndsWithItsHost() throws {
            let bob = try loggedIn(with: maya.json("invite", "bob"))
            let (lost, again, unused) = (
                try maya.json("invite", "cy"), try maya.json("invite", "CY"), try maya.json("invite", "di")
            )
            #expect(
                try maya.json("invite", "--list")["invitations"].each("name").map(\.string) == [
                    "bob", "CY", "di", "Maya",
                ])
            #expect(throws: Unexpected.self) { try loggedIn(with: lost) }
            let cy = try loggedIn(with: again)
            let traded = try secret(for: unused)
            try alice.json("invite", "--revoke", "maya")
            #expect(throws: Unexpected.self) { try loggedIn(with: unused) }
            #expect(try stranger.bearing(traded)("GET /api/session").status == 401)
            #expect(try bob.list() == [] && cy.list() == [])
        }

        @Test func tunebooksWaitForEachOtherAndHoldUpNobodysWrite() throws {
            try withSite(limits: ServerLimits(longWrites: 1, wait: .seconds(120))) { site in
                let host = site.stranger.bearing(
                    try site.file.roster.invite(PersonName("maya"), at: nil, mayExist: false, asHost: true).token)
                let uploads = try site.server.site.tunebooks.pass {
                    let uploads = try (1...4).map { number in
                        let book = Array("X:1\nT:Tune of \(number) days\nK:C\nCDEF\n".utf8)
                        let wire = try host.begin("POST /api/tunes?source=\(number).abc", length: book.count)
                        wire.send(book)
                        return wire
                    }
                    #expect(try site.bob("POST /api/whistles", bytes: TestSite.memo).status == 201)
                    #expect(try site.bob("GET /api/stats").json["tunes"].int == 0)
                    return uploads
                }
                #expect(try uploads.map { try $0.reply().json["added"].int } == [1, 1, 1, 1])
            }
        }

        @Test func aHostInvitesNewNamesAndRevokesAnyoneButAHost() throws {
            try alice.record("--private")
            let link = try maya.json("invite", "Bob/B")
            #expect(link.keys == ["name", "token", "url"] && link["url"].string?.hasPrefix(address + "/join/") == true)
            let bob = try maya.with(["WHISTLE_TOKEN": secret(for: link)])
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
        @Test func aNewcomerJoinsWithATapAndAddsADevice() throws {
            let host = try sandbox.json("invite", "maya", "--host")["token"].string ?? ""
            let (server, address) = try sandbox.serve()
            var link = try Client(address: address).bearing(host)("POST /api/invitations", ["name": "bob"]).json["url"]
                .string
            let bob = try Browser(in: sandbox, microphone: microphone)
            for heading in ["Join as bob", "Add a device of bob"] {
                try bob.devTools("Network.clearBrowserCookies", [:])
                try bob.open(link ?? "")
                try bob.wait(for: heading)
                try bob.press("Continue")
                try bob.wait(until: "$('nav a') && $('main h1, main h2')")
                try bob.press("Add a device")
                try bob.wait(until: "$('footer input')")
                link = try bob.value(of: "$('footer input').value").string
            }
            #expect(try bob.faults() == [] && server.isRunning)
        }
        @Test func aHostInvitesRevokesMergesAGenreAndDeletesARudeGuess() throws {
            let id = try sandbox.record("--genre", "soul")
            try sandbox.json("suggest", id, "rude")
            let token = try sandbox.json("invite", "maya", "--host")["token"].string ?? ""
            let (server, address) = try sandbox.serve()
            let maya = try Browser(in: sandbox, microphone: microphone)
            try maya.open("\(address)/join/\(token)")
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
