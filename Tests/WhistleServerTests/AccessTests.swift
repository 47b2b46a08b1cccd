#if Server
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @testable import WhistleServer

    /// What a route answers to each kind of visitor, on a public whistle of alice's.
    struct Access: Sendable, CustomTestStringConvertible {
        let route: String
        /// To a stranger, without and with `--public`. Someone revoked is one too.
        let stranger: (closed: Int, open: Int)
        let invited: Int
        let author: Int
        var body: [UInt8]?

        init(_ route: String, stranger: (Int, Int), invited: Int, author: Int, body: String? = nil) {
            (self.route, self.stranger, self.invited, self.author) = (route, stranger, invited, author)
            self.body = body == "audio" ? TestSite.memo : body.map { Array($0.utf8) }
        }

        var testDescription: String { route }

        /// Whether it is about one whistle, which for others does not exist once it is private.
        var isAboutWhistle: Bool {
            ["/whistles/:id", "/suggestions/:id", "/api/edits", "/api/delet"].contains { route.contains($0) }
        }

        static let table = [
            Access("GET /", stranger: (200, 200), invited: 200, author: 200),
            Access("GET /worker.js", stranger: (200, 200), invited: 200, author: 200),
            Access("GET /api/push", stranger: (401, 401), invited: 200, author: 200),
            Access("POST /api/push", stranger: (401, 401), invited: 400, author: 400, body: #"{"endpoint": "x"}"#),
            Access("DELETE /api/push", stranger: (401, 401), invited: 404, author: 404, body: #"{"endpoint": "x"}"#),
            Access("POST /api/push/test", stranger: (401, 401), invited: 404, author: 404, body: #"{"endpoint": "x"}"#),
            Access("GET /guest/:token", stranger: (401, 401), invited: 401, author: 401),
            Access("GET /guest/:token/audio", stranger: (401, 401), invited: 401, author: 401),
            Access("POST /api/whistles/:id/links", stranger: (401, 401), invited: 403, author: 201),
            Access("DELETE /api/whistles/:id/links", stranger: (401, 401), invited: 403, author: 200),
            Access(
                "PATCH /api/genres/:genre", stranger: (401, 401), invited: 403, author: 403, body: #"{"name": "x"}"#),
            Access("DELETE /api/genres/:genre", stranger: (401, 401), invited: 403, author: 403),
            Access("POST /api/tunes", stranger: (401, 401), invited: 403, author: 403, body: "X:1"),
            Access("POST /api/tunes/starter", stranger: (401, 401), invited: 403, author: 403),
            Access("GET /api/invitations", stranger: (401, 401), invited: 403, author: 403),
            Access("POST /api/invitations", stranger: (401, 401), invited: 403, author: 403, body: #"{"name": "x"}"#),
            Access("POST /api/revocations", stranger: (401, 401), invited: 403, author: 403, body: #"{"name": "bob"}"#),
            Access("GET /page/:file", stranger: (200, 200), invited: 200, author: 200),
            Access("GET /join/:token", stranger: (401, 401), invited: 303, author: 303),
            Access("POST /join/:token", stranger: (401, 401), invited: 401, author: 401),
            Access("POST /api/devices", stranger: (401, 401), invited: 201, author: 201),
            Access("GET /api/session", stranger: (401, 200), invited: 200, author: 200),
            Access("DELETE /api/session", stranger: (200, 200), invited: 200, author: 200),
            Access("GET /api/whistles", stranger: (401, 200), invited: 200, author: 200),
            Access("POST /api/whistles", stranger: (401, 401), invited: 201, author: 201, body: "audio"),
            Access("GET /api/whistles/:id", stranger: (401, 200), invited: 200, author: 200),
            Access(
                "PATCH /api/whistles/:id", stranger: (401, 401), invited: 403, author: 200, body: #"{"genre": "Pop"}"#),
            Access("DELETE /api/whistles/:id", stranger: (401, 401), invited: 403, author: 200),
            Access("GET /api/whistles/:id/audio", stranger: (401, 200), invited: 200, author: 200),
            Access("GET /api/whistles/:id/suggestions", stranger: (401, 200), invited: 200, author: 200),
            Access(
                "POST /api/whistles/:id/suggestions", stranger: (401, 401), invited: 201, author: 201,
                body: #"{"text": "x"}"#),
            Access(
                "POST /api/whistles/:id/remarks", stranger: (401, 401), invited: 201, author: 201,
                body: #"{"text": "x"}"#),
            Access(
                "POST /api/whistles/:id/rejections", stranger: (401, 401), invited: 403, author: 200,
                body: #"{"title": "x"}"#),
            Access("DELETE /api/suggestions/:id", stranger: (401, 401), invited: 403, author: 200),
            Access(
                "PUT /api/whistles/:id/solution", stranger: (401, 401), invited: 403, author: 200,
                body: #"{"title": "x"}"#),
            Access("DELETE /api/whistles/:id/solution", stranger: (401, 401), invited: 403, author: 200),
            // The memo is too short to hold a melody, which only those who get in find out.
            Access("GET /api/whistles/:id/identify", stranger: (401, 401), invited: 422, author: 422),
            Access("GET /api/whistles/:id/timeline", stranger: (401, 401), invited: 422, author: 422),
            Access("POST /api/timeline", stranger: (401, 401), invited: 422, author: 422, body: "audio"),
            Access("POST /api/identify", stranger: (401, 401), invited: 422, author: 422, body: "audio"),
            Access("GET /api/tunes/:id/audio", stranger: (401, 401), invited: 404, author: 404),
            Access("GET /api/songs/:id/audio", stranger: (401, 401), invited: 404, author: 404),
            Access("GET /api/genres", stranger: (401, 200), invited: 200, author: 200),
            Access("POST /api/genres", stranger: (401, 401), invited: 200, author: 200, body: #"{"name": "jazz"}"#),
            Access("GET /api/stats", stranger: (401, 200), invited: 200, author: 200),
            Access("GET /api/subscriptions", stranger: (401, 401), invited: 200, author: 200),
            Access("PUT /api/subscriptions/:genre", stranger: (401, 401), invited: 200, author: 200),
            Access("DELETE /api/subscriptions/:genre", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/notifications", stranger: (401, 401), invited: 200, author: 200),
            Access("POST /api/notifications/read", stranger: (401, 401), invited: 200, author: 200),
            Access(
                "POST /api/edits", stranger: (401, 401), invited: 403, author: 200,
                body: #"{"ids": [:id], "edit": {"genre": "Pop"}}"#),
            Access("POST /api/deletions", stranger: (401, 401), invited: 403, author: 200, body: #"{"ids": [:id]}"#),
            Access("POST /api/deletable", stranger: (401, 401), invited: 403, author: 200, body: #"{"ids": [:id]}"#),
            Access("GET /api/recordings/:sha256", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/whistles/:id/export", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/suggestions/:id/deletable", stranger: (401, 401), invited: 403, author: 200),
            Access("POST /api/whistles/:id/identify", stranger: (401, 401), invited: 422, author: 422),
            Access(
                "POST /api/whistles/:id/clips", stranger: (401, 401), invited: 201, author: 201, body: #"{"at": 0.1}"#),
            Access("GET /api/whistles/:id/hints", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/whistles/:id/melody", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/whistles/:id/similar", stranger: (401, 401), invited: 422, author: 422),
            Access("GET /api/identify", stranger: (401, 401), invited: 400, author: 400),
            Access("POST /api/similar", stranger: (401, 401), invited: 422, author: 422, body: "audio"),
            Access("GET /api/similar", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/library", stranger: (401, 401), invited: 422, author: 422),
            Access("GET /api/tunes", stranger: (401, 401), invited: 200, author: 200),
            Access("GET /api/tunes/:id", stranger: (401, 401), invited: 404, author: 404),
            Access("GET /api/people", stranger: (401, 401), invited: 200, author: 200),
            Access(
                "PATCH /api/subscriptions", stranger: (401, 401), invited: 200, author: 200,
                body: #"{"genres": ["jazz"], "subscribed": true}"#),
            Access(
                "POST /api/notifications/claim", stranger: (401, 401), invited: 200, author: 200,
                body: #"{"ids": [:id]}"#
            ),
            Access(
                "POST /api/notifications/unread", stranger: (401, 401), invited: 200, author: 200,
                body: #"{"ids": [:id]}"#),
            Access("GET /api/events", stranger: (401, 401), invited: 200, author: 200),
        ]
    }

    @Suite struct AccessTests {
        @Test func theTableHasEveryRoute() {
            #expect(Access.table.map(\.route).sorted() == Route.all.map(\.name).sorted())
        }

        @Test(arguments: Access.table, [false, true])
        func everyRouteAnswersEachVisitorAsTheTableSays(access: Access, isPublic: Bool) throws {
            try withSite(isPublic: isPublic) { site in
                // The revoked person is the author, with an old link: nobody has more to regain.
                let revoked = try site.invite("alice")
                try site.revoke("alice")
                let (author, invited) = (try site.invite("alice"), try site.invite("bob"))

                for isPrivate in [false, true] {
                    let id = try site.record(comments: isPrivate ? "secret" : "", isPrivate: isPrivate)
                    let suggestion = try site.local().suggest(isPrivate ? "secret" : "open", on: id).id
                    let state = { try site.local().list() }

                    func check(_ who: String, _ client: Client, token: String, expects status: Int) throws {
                        let isHidden = isPrivate && access.isAboutWhistle && token != author && status != 401
                        let request = access.route.replacing("suggestions/:id", with: "suggestions/\(suggestion)")
                            .replacing(":id", with: "\(id)").replacing(":token", with: token)
                            .replacing(":genre", with: "jazz").replacing(":sha256", with: "00").replacing(
                                ":file", with: "app.js")
                        let before = try state()
                        let reply = try client(request, bytes: access.body?.replacing(":id".utf8, with: "\(id)".utf8))
                        #expect(
                            reply.status == (isHidden ? 404 : status), "\(who), private: \(isPrivate): \(reply.text)")
                        #expect(token == author || !reply.text.contains("secret"), "\(who)")
                        guard reply.status >= 400 else { return }
                        #expect(try state() == before, "\(who) was refused, and yet changed something")
                        #expect(reply.code != nil || !request.contains("/api/"))
                    }

                    let asStranger = isPublic ? access.stranger.open : access.stranger.closed
                    try check("a stranger", site.stranger, token: "guess", expects: asStranger)
                    try check(
                        "a revoked browser", site.stranger.signedIn(with: revoked), token: revoked, expects: asStranger)
                    try check(
                        "a revoked script", site.stranger.bearing(revoked), token: revoked,
                        expects: access.stranger.closed)
                    try check(
                        "an invited browser", site.stranger.signedIn(with: invited), token: invited,
                        expects: access.invited)
                    try check(
                        "an invited script", site.stranger.bearing(invited), token: invited, expects: access.invited)
                    let isBarred = isPrivate && access.route == "POST /api/whistles/:id/links"
                    try check(
                        "the author", site.stranger.bearing(author), token: author,
                        expects: isBarred ? 409 : access.author)
                }
            }
        }

        @Test func aPrivateWhistleIsInNoOneElsesListOrCount() throws {
            try withSite(isPublic: true) { site in
                try site.record(comments: "secret", isPrivate: true)
                for (client, count) in [(site.alice, 1), (site.bob, 0), (site.stranger, 0)] {
                    for filter in ["", "search=secret", "author=alice", "mine=true", "waveforms=true"] {
                        #expect(try client("GET /api/whistles?\(filter)").json["whistles"].elements.count == count)
                    }
                    #expect(try client("GET /api/stats").json["whistles"].int == count)
                    #expect(try client("GET /api/genres").json["genres"].elements[0]["count"].int == count)
                }
            }
        }

        @Test func soundThatWasPlayedIsStillHiddenOnceItTurnsPrivate() throws {
            try withSite { site in
                let id = try site.record()
                let tag = try #require(site.bob("GET /api/whistles/\(id)/audio").headers["etag"])
                try site.alice("PATCH /api/whistles/\(id)", ["private": true])
                #expect(try site.bob.with(["If-None-Match": tag])("GET /api/whistles/\(id)/audio").status == 404)
                #expect(try site.bob("HEAD /api/whistles/\(id)/audio").status == 404)
            }
        }

        @Test func aRevocationStopsAWriteThatHasBegun() throws {
            try withSite { site in
                let wire = try site.bob.with(["Expect": "100-continue"]).begin(
                    "POST /api/whistles", length: TestSite.memo.count)
                #expect(try wire.reply().status == 100)
                try site.revoke("bob")
                wire.send(TestSite.memo)
                #expect(try wire.reply().status == 401)
                #expect(try site.local().list().whistles.isEmpty)
            }
        }
    }
#endif
