#if Server
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @testable import WhistleServer

    @Suite struct NotificationTests {
        private func nextEvent(on wire: Wire) throws -> JSON {
            _ = try wire.read(through: "data: ")
            return try JSON(parsing: Array(wire.read(through: "\n").utf8))
        }

        @Test func aFollowerHearsLiveOfWhatTheCommandLineRecords() throws {
            try withSite { site in
                #expect(try site.bob("PUT /api/subscriptions/R%26B").json.text == #"{"genres":["RnB"]}"#)
                let earlier = try site.record(genre: "RnB")
                let wire = try site.bob.begin("GET /api/events")
                #expect(try wire.reply().headers["content-type"] == "text/event-stream")
                let first = try nextEvent(on: wire)
                #expect(first["whistleId"].text == "\(earlier)")

                try site.record(genre: "Jazz")
                try site.record(genre: "RnB", isPrivate: true)
                let later = try site.record(genre: "RnB")
                #expect(try nextEvent(on: wire)["whistleId"].text == "\(later)")
                let resumed = try site.bob.with(["Last-Event-ID": first["id"].text]).begin("GET /api/events")
                #expect(try nextEvent(on: resumed)["whistleId"].text == "\(later)")
            }
        }

        @Test func notificationsStayUnreadUntilTheyAreMarked() throws {
            try withSite { site in
                try site.local("bob").suggest("Take Five", on: site.record())
                let count = { try site.alice($0).json["notifications"].elements.count }
                #expect(try nextEvent(on: site.alice.begin("GET /api/events"))["kind"].string == "suggestion")
                #expect(try count("GET /api/notifications") == 1)
                #expect(try count("POST /api/notifications/read") == 1)
                #expect(try count("GET /api/notifications") == 0)
                #expect(try count("GET /api/notifications?all=true") == 1)
            }
        }

        @Test func aRevocationEndsAnOpenStream() throws {
            try withSite { site in
                let id = try site.record()
                let wire = try site.alice.begin("GET /api/events")
                #expect(try wire.reply().status == 200)
                try site.revoke("alice")
                try site.local("bob").suggest("Take Five", on: id)
                #expect(try !String(decoding: wire.readToEnd(), as: UTF8.self).contains("Take Five"))
            }
        }

        @Test func aClosedStreamMakesRoomForAnother() throws {
            try withSite(limits: ServerLimits(streamsPerPerson: 1)) { site in
                var wire: Wire? = try site.alice.begin("GET /api/events")
                #expect(try wire?.reply().status == 200)
                #expect(try site.alice("GET /api/events").status == 429)
                #expect(try site.bob("GET /api/events").status == 200)
                wire = nil
                try waitUntil("there is room") { try site.alice("GET /api/events").status == 200 }
            }
        }
    }
#endif
