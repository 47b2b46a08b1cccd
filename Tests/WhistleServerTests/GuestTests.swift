#if Server
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @testable import WhistleServer

    @Suite struct GuestTests {
        private func token(for id: Whistle.ID, on site: TestSite) throws -> String {
            try #require(site.alice("POST /api/whistles/\(id)/links").json["token"].string)
        }

        @Test(arguments: [false, true]) func aTokenOpensItsWhistlesRoutesAndNoOther(isPublic: Bool) throws {
            try withSite(isPublic: isPublic) { site in
                let (shared, other) = (try site.record(), try site.record())
                let token = try token(for: shared, on: site)
                let open = [
                    "GET /api/whistles/:id": 200, "GET /api/whistles/:id/audio": 200,
                    "GET /api/whistles/:id/suggestions": 200, "POST /api/whistles/:id/suggestions": 201,
                    "POST /api/whistles/:id/remarks": 201,
                ]
                for route in Route.all where route.audience != .anyone {
                    for id in [shared, other, Whistle.ID(99)] {
                        let body = route.name.hasPrefix("GET") ? nil : JSON.object(["text": "x", "name": "Sam"]).bytes
                        let reply = try site.stranger.bearing(token).with(["X-Forwarded-For": "192.0.2.\(id)"])(
                            route.name.replacing(":id", with: "\(id)"), bytes: body)
                        #expect(reply.status == (id == shared ? open[route.name] ?? 403 : 403), "\(route.name) \(id)")
                    }
                }
                #expect(try site.stranger("GET /join/\(token)").status == 401)
                #expect(try site.stranger.signedIn(with: token)("GET /api/people").status == 401)
            }
        }

        @Test func onlyMembersSeeOrSearchTheFoldersThatAWhistleCameFrom() throws {
            try withSite(isPublic: true) { site in
                let path = "POST /api/whistles?folder=Memos/Trip&comments=tram"
                #expect(try site.alice(path, bytes: TestSite.memo).status == 201)
                #expect(try site.alice("PUT /api/whistles/1/solution", ["title": "Take Five"]).status == 200)
                let guest = site.stranger.bearing(try token(for: Whistle.ID(1), on: site))
                let folders = try [site.bob, site.stranger, guest].map { try $0("GET /api/whistles/1").json["folder"] }
                #expect(folders.map(\.string) == ["Memos/Trip", nil, nil])
                for (words, isPublic) in [("trip", false), ("ip", false), ("tr", true), ("tram+five", true)] {
                    let counts = try [site.bob, site.stranger].map {
                        try $0("GET /api/whistles?search=\(words)").json["whistles"].elements.count
                    }
                    #expect(counts == [1, isPublic ? 1 : 0], "\(words)")
                }
            }
        }

        @Test func onlyMembersSeeSearchOrSortByAFilesNameAndDate() throws {
            try withSite(isPublic: true) { site in
                try site.alice(
                    "POST /api/whistles?source=Lisbon.wav&recorded=2020-02-02&comments=Caf%C3%89", bytes: TestSite.memo)
                try site.alice("POST /api/whistles?recorded=2010-02-02", bytes: TestSite.memo)
                let guest = site.stranger.bearing(try token(for: Whistle.ID(1), on: site))
                let seen = try [guest("GET /api/whistles/1").json, site.stranger("GET /api/whistles/1").json]
                for whistle in try seen + site.stranger("GET /api/whistles").json["whistles"].elements {
                    #expect(whistle["id"].int > 0 && whistle["source"].isNull && whistle["recorded"].isNull)
                }
                let answers = [
                    ("search=lisbon", [1], []), ("search=is", [1], []), ("search=cafe", [1], [1]),
                    ("recordedSince=2015-01-01", [1], []),
                    ("recordedUntil=2015-01-01", [2], []), ("sort=recorded", [1, 2], [2, 1]),
                ]
                for (query, member, stranger) in answers {
                    let ids = try [site.bob, site.stranger].map {
                        try $0("GET /api/whistles?\(query)").json["whistles"].each("id").map(\.int)
                    }
                    #expect(ids == [member, stranger], "\(query)")
                }
                #expect(try !site.stranger("GET /api/whistles?sort=recorded&limit=1").text.contains("i12650"))
            }
        }

        @Test func aGuestsNameNeverBecomesAMembers() throws {
            try withSite { site in
                let id = try site.record()
                let guest = site.stranger.bearing(try token(for: id, on: site))
                let guess = try guest("POST /api/whistles/\(id)/suggestions", ["text": "Take Five", "name": "bob"]).json
                #expect(guess["author"].string == "bob (guest)" && guess["guest"].bool == true)
                #expect(try guest("POST /api/whistles/\(id)/suggestions", ["text": "x", "name": " "]).status == 400)
                #expect(
                    try site.bob("POST /api/whistles/\(id)/suggestions", ["text": "x", "name": "Sam"]).status == 400)
                let namesake = site.stranger.bearing(try site.invite("bob (guest)"))
                for member in [site.bob, namesake] { #expect(try member("DELETE /api/suggestions/1").status == 403) }

                let solved = try site.alice("PUT /api/whistles/\(id)/solution", ["suggestionId": 1]).json
                #expect(solved["solution"]["guest"].bool == true)
                #expect(try site.alice("GET /api/stats").json["solvers"].elements.isEmpty)
                #expect(try site.alice("GET /api/people").json["people"].each("suggestions").allSatisfy { $0.int == 0 })
                for member in [site.bob, namesake] {
                    #expect(try member("GET /api/notifications").json["notifications"].elements.isEmpty)
                }
                #expect(try site.alice("GET /api/notifications").text.contains("bob (guest) suggested"))
                #expect(try site.alice("DELETE /api/suggestions/1").status == 200)
            }
        }

        @Test(arguments: ["revoked", "private", "deleted", "author revoked", "author merged"]) func aLinkEnds(
            when cause: String
        ) throws {
            try withSite { site in
                let id = try site.record()
                let token = try token(for: id, on: site)
                #expect(try site.stranger("GET /guest/\(token)/audio").headers["content-type"] == "audio/mpeg")
                switch cause {
                case "revoked": #expect(try site.alice("DELETE /api/whistles/\(id)/links").json["links"].int == 1)
                case "private":
                    for flag in [true, false] { try site.alice("PATCH /api/whistles/\(id)", ["private": flag]) }
                case "deleted": try site.alice("DELETE /api/whistles/\(id)")
                case "author merged":
                    _ = try site.file.roster.rename(PersonName("alice"), to: PersonName("bob"), as: PersonName("bob"))
                default: try site.revoke("alice")
                }
                for path in ["/guest/\(token)", "/guest/\(token)/audio", "/api/whistles/\(id)"] {
                    #expect(try site.stranger.bearing(token)("GET \(path)").status == 401)
                }
            }
        }

        @Test func aChatShowsATitleAndADescriptionThatStayText() throws {
            try withSite { site in
                let id = try site.record(comments: #""><script>{title}</script> & more"#)
                let page = try site.stranger("GET /guest/\(token(for: id, on: site))")
                #expect(page.text.contains(#"og:title" content="alice asks: what’s that tune?""#))
                #expect(page.text.contains(#"content="&#34;&#62;&#60;script&#62;{title}&#60;/script&#62; &#38; more""#))
                #expect(page.headers["referrer-policy"] == "strict-origin" && page.headers["set-cookie"] == nil)
            }
        }

        @Test func guestsAreLimitedByAddressAndByWhistle() throws {
            let limits = ServerLimits(
                guesses: .init(interval: .seconds(900), burst: 2),
                guessesPerWhistle: .init(interval: .seconds(900), burst: 3),
                wait: .seconds(120))
            try withSite(limits: limits) { site in
                let guest = site.stranger.bearing(try token(for: site.record(), on: site))
                let replies = try [1, 1, 1, 2, 3].map {
                    try guest.with(["X-Forwarded-For": "192.0.2.\($0)"])(
                        "POST /api/whistles/1/suggestions", ["text": "x", "name": "Sam"])
                }
                #expect(replies.map(\.status) == [201, 201, 429, 201, 429])
                #expect(replies[2].headers["retry-after"].flatMap { Int($0) } ?? 0 > 600)
            }
        }

        @Test func theCommandLineSharesAndAnExportKeepsGuestsApart() throws {
            let alice = try Sandbox()
            let (id, (server, address)) = (try alice.record(), try alice.serve())
            let link = try alice.json("share", id)
            let token = try #require(link["token"].string)
            #expect(link.keys == ["token", "url"] && link["url"].string?.hasSuffix("/guest/\(token)") == true)
            #expect(try !alice.bytes(of: alice.store).contains(Array(token.utf8)))
            #expect(try alice.acting(as: "bob").run("share", id).errors.contains("belongs to alice"))
            try Client(address: address).bearing(token)(
                "POST /api/whistles/1/suggestions", ["text": "x", "name": "Sam"])
            try alice.json("solve", id, "1")
            let remote = try alice.with(["WHISTLE_STORE": address, "WHISTLE_TOKEN": alice.invite("alice")])
            #expect(try remote.json("share", id)["url"].string?.hasPrefix(address) == true)
            #expect(try remote.json("share", id, "--revoke").text == #"{"links":2,"revoked":1}"#)

            try alice.json("export", "out")
            let restored = alice.using(store: "restored.db")
            try restored.json("import", "out")
            #expect(try restored.json("show", id).text == alice.json("show", id).text)
            #expect(try restored.json("people")["people"].elements.count == 1 && server.isRunning)
        }
    }

    extension PageTests {
        @Test func anAuthorSharesAndAGuestListensAndGuesses() throws {
            try sandbox.json("record", "--from", microphone, "--comments", "on the bus")
            let (server, address) = try sandbox.serve()
            let browser = try browser(for: "alice", at: address)
            try browser.click("a.status")
            try browser.press("Share")
            try browser.wait(until: "$('.sharing input')")
            let link = try #require(browser.value(of: "$('.sharing input').value").string)
            try browser.devTools("Network.clearBrowserCookies", [:])
            try browser.open(link)
            try browser.click("button.play")
            try browser.wait(until: "$('audio').currentTime > 0.2")
            try browser.type("Take Five", into: "input[name=text]")
            try browser.type("Sam\u{E007}", into: "input[name=name]")
            try browser.wait(for: "Sam (guest)", in: ".suggestions")
            #expect(try browser.faults() == [] && server.isRunning)
        }
    }
#endif
