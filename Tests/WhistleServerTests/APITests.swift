#if Server
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @testable import WhistleServer

    @Suite struct APITests {
        @Test func aListHasTheCommandLinesShapeFiltersAndPages() throws {
            try withSite(limits: ServerLimits(pageSize: 3)) { site in
                for genre in ["Jazz", "RnB", "Jazz", "Jazz"] {
                    try site.record(genre: genre, comments: "Café \(genre)")
                }
                try site.record(by: "bob")
                _ = try site.member().solve(Whistle.ID(3), .name(SongTitle("Take Five")))
                let ids = { try site.bob("GET /api/whistles?" + $0).json["whistles"].each("id").map(\.int) }

                let first = try site.bob("GET /api/whistles?genre=jazz&limit=2").json
                #expect(try first.text == site.local("bob").list(genre: "jazz", limit: 2).json.text)
                #expect(try ids("genre=jazz&limit=2&after=\(first["next"].string ?? "")") == [1])
                #expect(try ids("genre=R%26B&genre=unknown") == [5, 2])
                #expect(try ids("solved=true") == [3])
                #expect(try ids("search=cafe+jazz&solved=false") == [4, 1])
                #expect(try ids("mine=true") == [5])
                #expect(try ids("author=ALICE&reverse=true&limit=1") == [1])
                #expect(try ids("sort=genre:desc&limit=2") == [5, 2])
                #expect(try ids("until=2001-01-01") == [])
                #expect(try ids("limit=1000") == [5, 4, 3])
            }
        }

        @Test func aWhistleIsSuggestedSolvedReopenedEditedAndDeleted() throws {
            try withSite { site in
                let path = "/api/whistles/\(try site.record())"
                let script = site.bob.with(["Content-Type": "application/x-www-form-urlencoded"])
                let suggestion = try script("POST \(path)/suggestions", ["text": " <b>月亮</b> "]).json
                #expect(suggestion["text"].string == "<b>月亮</b>")
                #expect(try site.alice("GET \(path)").json["suggestions"].text == [suggestion].json.text)

                let solved = try site.alice("PUT \(path)/solution", ["suggestionId": suggestion["id"]]).json
                #expect(solved["solution"]["author"].string == "bob")
                #expect(try site.alice("DELETE \(path)/solution").json["solution"].isNull)
                #expect(
                    try site.bob("DELETE /api/suggestions/\(suggestion["id"].int)").json.text == #"{"deleted":[1]}"#)

                #expect(try site.alice("PATCH \(path)", ["comments": "late", "ifVersion": 1]).status == 409)
                #expect(
                    try site.alice("PATCH \(path)", ["comments": "new", "ifVersion": 3]).json["comments"].string
                        == "new")
                #expect(try site.alice("DELETE \(path)").json.text == #"{"deleted":[1]}"#)
                #expect(try site.local().list().whistles.isEmpty)
            }
        }

        @Test func aBadRequestGetsItsCauseInJSON() throws {
            let cases: [(request: String, body: String?, status: Int, cause: String)] = [
                ("GET /api/nothing", nil, 404, "nothing at this address"),
                ("GET /api/whistles/2", nil, 404, "no whistle 2"),
                ("GET /api/whistles/99999999999999999999", nil, 404, "nothing at this address"),
                ("PUT /api/whistles", nil, 405, "GET, HEAD or POST"),
                ("GET /api/whistles?genre=polka", nil, 400, "no genre “polka”"),
                ("GET /api/whistles?limit=0", nil, 400, "whole number"),
                ("GET /api/whistles?limit=99999999999999999999", nil, 400, "whole number"),
                ("GET /api/whistles?after=%ff%00", nil, 400, "not a cursor"),
                ("GET /api/whistles?solved=maybe", nil, 400, "true or false"),
                ("GET /api/whistles/1/identify?at=nan", nil, 400, "must be seconds"),
                ("POST /api/whistles/1/suggestions", nil, 400, "JSON object"),
                ("POST /api/whistles/1/suggestions", "text=x", 400, "mistake"),
                ("POST /api/whistles/1/suggestions", "{}", 400, "is missing"),
                ("POST /api/whistles/1/suggestions", #"{"text": 5}"#, 400, "a string"),
                ("POST /api/whistles/1/suggestions", #"{"text": " "}"#, 400, "is empty"),
                ("POST /api/whistles/1/suggestions", #"{"text": "x", "author": "bob"}"#, 400, "no key “author”"),
                ("POST /api/whistles/1/suggestions", String(repeating: " ", count: 300_000), 413, "limit of 256 kB"),
                ("PATCH /api/whistles/1", "{}", 400, "nothing to change"),
                ("PUT /api/whistles/1/solution", "{}", 400, "or both"),
                ("POST /api/whistles", nil, 400, "no recording"),
                ("POST /api/whistles", "a shopping list, and no sound", 422, "not audio"),
                ("POST /api/whistles?privat=true", "x", 400, "no field “privat”"),
                ("POST /api/whistles?private", "x", 400, "true or false"),
            ]
            try withSite { site in
                try site.record()
                for (request, body, status, cause) in cases {
                    let reply = try site.alice(request, bytes: body.map { Array($0.utf8) })
                    #expect(reply.status == status && reply.message.contains(cause), "\(request): \(reply.text)")
                    #expect(!reply.message.contains("`whistle") && !reply.message.contains("--"))
                }
            }
        }

        @Test func anEscapedSlashIsPartOfANameAndNothingIsUnescapedTwice() throws {
            try withSite { site in
                try site.alice("POST /api/genres", ["name": "Hip-Hop/Rap"])
                let followed = try site.bob("PUT /api/subscriptions/Hip-Hop%2FRap").json["genres"]
                #expect(followed.elements.map(\.string) == ["Hip-Hop/Rap"])
                let whistle = try site.bob("POST /api/whistles?%63omments=%2520+%2B%C3%A9", bytes: TestSite.memo).json
                #expect(whistle["comments"].string == "%20 +é")
            }
        }

        @Test(arguments: [
            #"prefs={"a":1}; whistle=TOKEN"#, "a=b c; flag; =; whistle=TOKEN; d=e,f", #"open="; whistle=TOKEN"#,
            "a=1\r\nCookie: whistle=TOKEN",
        ])
        func theCookiesOfOtherAppsLockNobodyOut(cookies: String) throws {
            try withSite { site in
                let browser = site.stranger.with(["Cookie": try cookies.replacing("TOKEN", with: site.invite("bob"))])
                #expect(try browser("GET /api/session").json["name"].string == "bob")
            }
        }

        @Test func identifyNamesAStoredOrUploadedTuneAndPlaysTheMatch() throws {
            try withSite { site in
                let sound = try site.addTunes(whistling: "Ode to Joy")
                let id = try site.record(sound)
                let stored = try site.bob("GET /api/whistles/\(id)/identify?limit=2").json
                #expect(stored["matches"].elements.count == 2)
                let match = try #require(site.bob("POST /api/identify", bytes: sound).json["matches"].elements.first)
                #expect(match["title"].string == "Ode to Joy")
                #expect(stored["matches"].elements.first?["title"].string == "Ode to Joy")
                #expect(
                    try site.bob("GET /api/tunes/\(match["tuneId"].int)/audio?at=1").headers["content-type"]
                        == "audio/mpeg")
            }
        }

        @Test func aRepeatedListShowsEveryChangeSinceTheLast() throws {
            try withSite { site in
                let id = try site.record()
                for step in 0..<3 {
                    #expect(try site.bob("GET /api/whistles").body == site.local().list().jsonLine())
                    try site.local().suggest("guess \(step)", on: id)
                    _ = try site.file.roster.rename(
                        PersonName(site.local().whistle(id).author), to: PersonName("name \(step)"), as: .nobody)
                }
            }
        }

        @Test func theDocsDescribeEveryRoute() throws {
            let docs = try String(decoding: Sandbox().bytes(of: Sandbox.checkout + "/docs/api.md"), as: UTF8.self)
            for route in Route.all {
                let name = route.name.split(separator: "/", omittingEmptySubsequences: false)
                    .map { $0.hasPrefix(":") ? $0.dropFirst().uppercased() : String($0) }.joined(separator: "/")
                #expect(docs.contains("`\(name)`"), "\(name)")
            }
        }
    }
#endif
