#if Server
    import AudioTestSupport
    import Glibc
    import ProgramTestSupport
    import Testing
    import WhistleModel

    @Suite(.requires("openssl"), .requiresPushService) struct PushTests {
        private let alice: Sandbox
        private let service: PushService
        private let server: RunningProgram
        private let bob: Client

        init() throws {
            alice = try Sandbox()
            service = try PushService(in: alice)
            let (server, address) = try service.serve()
            (self.server, bob) = (server, Client(address: address).bearing(try alice.invite("bob")))
            try alice.acting(as: "bob").json("subscribe", "--all")
        }

        @discardableResult
        private func subscribe(_ path: String, as client: Client? = nil) throws -> Reply {
            let reply = try (client ?? bob)("POST /api/push", bytes: service.subscription(path).bytes)
            try #require(reply.status == 201, "\(reply.text)")
            return reply
        }

        private func devices(of client: Client? = nil) throws -> Int {
            try (client ?? bob)("GET /api/push").json["endpoints"].elements.count
        }

        @Test func anActAtTheCommandLineReachesEachDeviceOnce() throws {
            try alice.record("--comments", "before anyone listened")
            for path in ["phone/201", "laptop/201"] { try subscribe(path) }
            try alice.record("--private")
            try alice.record("--genre", "jazz", "--comments", "on the bus")
            try alice.record("--comments", String(repeating: "e\u{301}\u{301}\u{1}\u{1}", count: 900))
            for path in ["phone/201", "laptop/201"] {
                let pushes = try service.pushes(to: path, count: 2)
                #expect(pushes.map { $0["message"]["path"].string } == ["#/whistles/3", "#/whistles/4"])
                #expect(
                    pushes[0]["message"]["body"].string
                        == "There's a new whistle in the Jazz genre. alice wrote “on the bus”.")
                #expect(try pushes[0]["key"].string == bob("GET /api/push").json["key"].string)
            }
            #expect(try bob("POST /api/push/test", bytes: service.subscription("phone/201").bytes).status == 202)
            #expect(try service.pushes(to: "phone/201", count: 3)[2]["message"]["tag"].string == "test")
        }

        @Test func whatHappensWhileTheServerIsDownIsPushedWithTheSameKey() throws {
            try subscribe("201")
            let key = try bob("GET /api/push").json["key"].string
            server.process.send(SIGKILL)
            try server.finish()
            for number in 1...21 { try alice.record(number: number) }
            let (restarted, _) = try service.serve()
            let push = try service.pushes(to: "201", count: 1)[0]
            #expect(push["message"]["body"].string == "You have 21 new notifications." && push["key"].string == key)
            #expect(restarted.isRunning)
            try alice.json("export", "out")
            let secret = try RawDatabase(alice.store).column("SELECT value FROM setting WHERE name = 'push_key'")[0]
            #expect(try alice.shell("grep -r -e \(secret) -e \(service.host) out").code == 1)
        }

        @Test func aBusyServiceIsTriedAgainAGoneOneIsForgottenAndNoRedirectIsFollowed() throws {
            for path in ["503,429,201", "404", "410", "307,201"] { try subscribe(path) }
            for _ in 1...2 { try alice.record() }
            func whistles(_ path: String, _ count: Int) throws -> [Character?] {
                try service.pushes(to: path, count: count).map { $0["message"]["path"].string?.last }
            }
            #expect(try whistles("503,429,201", 4) == ["1", "1", "1", "2"])
            #expect(try whistles("307,201", 2) == ["1", "2"] && whistles("followed/201", 0) == [])
            try waitUntil("the gone ones are forgotten") { try devices() == 2 }
            #expect(try whistles("404", 1) == ["1"] && whistles("410", 1) == ["1"])
        }

        @Test func aThrottleIsWaitedOutARefusalIsLoggedAndOneProofServesAll() throws {
            for path in ["406,201", "day/429", "403"] { try subscribe(path) }
            try alice.record()
            let pushes = try service.pushes(to: "406,201", count: 2) + service.pushes(to: "403", count: 1)
            #expect(Set(pushes.map { $0["proof"].text }).count == 1)
            for words in [#"403: {"reason":"BadJwtToken"}"#, "a pause of 86400 seconds"] {
                try waitUntil("it logs \(words): \(server.errors)") { server.errors.contains(words) }
            }
            #expect(try service.pushes(to: "day/429", count: 1).count == 1)
        }

        @Test func signingOutSigningInAsAnotherAndRevokingEndSubscriptions() throws {
            func browser(_ path: String) throws -> Client {
                let cookie = try subscribe(path).headers["set-cookie"]?.prefix { $0 != ";" } ?? ""
                return Client(port: bob.port).with(["Cookie": String(cookie)])
            }
            let (first, second, third) = (try browser("a/201"), try browser("b/201"), try browser("c/201"))
            try first("DELETE /api/session")
            #expect(try devices() == 2)
            try second("GET /join/\(alice.invite("carol"))")
            try third("GET /join/\(alice.invite("bob"))")
            #expect(try devices() == 1)
            try alice.json("invite", "--revoke", "bob")
            #expect(try devices(of: bob.bearing(alice.invite("bob"))) == 0)
        }

        @Test func aBadSubscriptionIsRefusedAndNobodyReachesAnothersDevice() throws {
            let good = service.subscription("201")
            let bad: [(endpoint: String, keys: JSON)] = [
                ("http://\(service.host)/201", good["keys"]), ("https://127.0.0.1:\(bob.port)/", good["keys"]),
                ("https://\(service.host)/201", .object(["p256dh": "BAAA", "auth": good["keys"]["auth"]])),
                ("https://\(service.host)/201", .null),
            ]
            for (endpoint, keys) in bad {
                #expect(try bob("POST /api/push", ["endpoint": endpoint, "keys": keys]).status == 400)
            }
            for number in 0...10 { try subscribe("\(number)/201") }
            #expect(try devices() == 10)
            let carol = bob.bearing(try alice.invite("carol"))
            for route in ["DELETE /api/push", "POST /api/push/test"] {
                #expect(try carol(route, bytes: service.subscription("10/201").bytes).status == 404)
            }
        }
    }
#endif
