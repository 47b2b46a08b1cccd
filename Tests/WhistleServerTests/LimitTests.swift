#if Server
    import ProgramTestSupport
    import Synchronization
    import Testing
    import WhistleKit
    import WhistleStore
    import WhistleSystem

    @testable import WhistleServer

    @Suite struct LimitTests {
        @Test func anUploadPastTheLimitIsRefusedWithOrWithoutALength() throws {
            try withSite(limits: ServerLimits(uploadBytes: 1 << 20)) { site in
                let announced = try site.alice.begin("POST /api/whistles", length: 1 << 30).reply()
                #expect(announced.status == 413 && announced.message.contains("limit of 1 MB"))
                let wire = try site.alice.with(["Transfer-Encoding": "chunked"]).begin("POST /api/whistles")
                wire.send(Array("200000\r\n".utf8) + [UInt8](repeating: 0, count: 2 << 20) + "\r\n0\r\n\r\n".utf8)
                #expect(try wire.reply().status == 413)
            }
        }

        @Test func onePersonCannotFillTheDiskWithUnfinishedUploads() throws {
            try withSite(limits: ServerLimits(uploadsPerPerson: 1)) { site in
                let open = try site.alice.with(["Expect": "100-continue"]).begin(
                    "POST /api/whistles", length: TestSite.memo.count)
                #expect(try open.reply().status == 100)
                #expect(try site.alice("POST /api/whistles", bytes: TestSite.memo).status == 429)
                open.send(TestSite.memo)
                #expect(try open.reply().status == 201)
                #expect(try site.alice("POST /api/whistles", bytes: TestSite.memo).status == 201)
            }
        }

        @Test func aRateAllowsABurstAndThenASteadyFlow() throws {
            let limiter = RateLimiter(rate: .init(interval: .milliseconds(500), burst: 3), noun: "requests")
            let start = ContinuousClock.now
            let passed = [0, 0, 0, 0, 400, 500, 500, 9_000, 9_000, 9_000, 9_000].map {
                (try? limiter.charge(.member(key: "a"), at: start + .milliseconds($0))) != nil
            }
            #expect(passed == [true, true, true, false, false, true, false, true, true, true, false])
        }

        @Test func eachPersonAndEachAddressHasARateOfItsOwn() throws {
            try withSite(isPublic: true, limits: ServerLimits(requests: .init(interval: .seconds(1), burst: 3))) {
                site in
                func exhaust(_ client: Client) throws {
                    #expect(try client("GET /api/genres").status != 429)
                    try waitUntil("the rate is passed") { try client("GET /api/genres").status == 429 }
                }
                let proxied = { ["X-Forwarded-For": "192.0.2.99, " + $0] }
                for client in [site.stranger, site.alice, site.bob] { try exhaust(client.with(proxied("192.0.2.1"))) }
                try exhaust(site.stranger.with(proxied("2001:db8::1")))
                try exhaust(site.stranger.bearing("a guess from this machine"))
                #expect(try (0..<20).allSatisfy { _ in try site.alice("GET /api/genres").status == 200 })
            }
        }

        @Test func aHomesAddressesCountAsOne() {
            #expect(Peer(forwarded: "2001:db8::1") == Peer(forwarded: "2001:db8::2"))
            #expect(Peer(forwarded: "2001:db8::1") != Peer(forwarded: "2001:db8:0:1::1"))
            #expect(Peer(forwarded: "192.0.2.1") == Peer(forwarded: "::ffff:192.0.2.1"))
            #expect(Peer(forwarded: "192.0.2.1") != Peer(forwarded: "192.0.2.2"))
            #expect(!Peer(forwarded: "127.0.0.1").isLoopback)
        }

        @Test func aConnectionPastTheLimitIsToldSo() throws {
            try withSite(limits: ServerLimits(connections: 2)) { site in
                var held = try (0..<2).map { _ in try site.alice.begin("GET /api/genres") }
                for wire in held { #expect(try wire.reply().status == 200) }
                let refused = try site.alice("GET /api/genres")
                #expect(refused.status == 503 && refused.message.contains("limit of 2 connections"))
                held = []
                try waitUntil("there is room") { try site.alice("GET /api/genres").status == 200 }
            }
        }

        @Test func oneAddressCannotTakeEveryConnection() throws {
            let connections = Connections(limits: ServerLimits(connectionsPerAddress: 1))
            let (greedy, other) = (Peer(forwarded: "192.0.2.1"), Peer(forwarded: "192.0.2.2"))
            let sockets = (1...10).map { Socket(borrowing: -$0) }
            for socket in sockets.dropLast() { connections.opened(socket, from: greedy) }
            connections.opened(sockets[9], from: other)
            #expect(
                [(0, greedy), (1, greedy), (9, other)].map {
                    (try? connections.begin(.idleOrReading, for: $1, on: sockets[$0])) != nil
                } == [true, false, true])
            #expect(!connections.mayOpen(from: greedy) && connections.mayOpen(from: other))
        }

        @Test func behindAProxyTheLimitForOneAddressIsTheForwardedOnes() throws {
            try withSite(limits: ServerLimits(connectionsPerAddress: 1)) { site in
                let greedy = site.alice.with(["X-Forwarded-For": "192.0.2.1"])
                var stream = try [greedy.begin("GET /api/events")]
                #expect(try stream[0].reply().status == 200)
                #expect(try greedy("GET /api/genres").message.contains("1 from one address"))
                #expect(try site.bob.with(["X-Forwarded-For": "192.0.2.2"])("GET /api/genres").status == 200)
                stream = []
                try waitUntil("there is room") { try greedy("GET /api/genres").status == 200 }
            }
        }

        @Test func aSilentOrDrippingConnectionIsDropped() throws {
            try withSite(limits: ServerLimits(idleTime: .seconds(1))) { site in
                let (silent, dripping) = (try Wire(port: site.alice.port), try Wire(port: site.alice.port))
                dripping.send("GET /".utf8)
                try waitUntil("it hangs up") { !dripping.send("a".utf8) }
                #expect(try silent.readToEnd().isEmpty)
                let body = try site.stranger.begin("GET /", length: 200_000)
                try waitUntil("it hangs up") { !body.send("a".utf8) }
            }
        }

        @Test func aSlowAnswerAndAQuietStreamOutlastTheIdleTime() throws {
            try withSite(limits: ServerLimits(idleTime: .seconds(3), wait: .seconds(120))) { site in
                let (id, other) = (try site.record(), try RawDatabase(site.store))
                let stream = try site.alice.begin("GET /api/events")
                #expect(try stream.reply().status == 200)
                try other.execute("BEGIN IMMEDIATE")
                let body = JSON.object(["text": "Take Five"]).bytes
                let write = try site.bob.begin("POST /api/whistles/\(id)/suggestions", length: body.count)
                write.send(body)
                for _ in 0..<2 { _ = try Wire(port: site.bob.port).readToEnd() }
                try other.execute("ROLLBACK")
                #expect(try write.reply().status == 201)
                #expect(try stream.read(through: "Take Five").hasSuffix("Take Five"))
            }
        }

        @Test func aDecodePastTheLimitIsRefused() throws {
            try withSite(limits: ServerLimits(decodes: 1, wait: .milliseconds(200))) { site in
                let request = "GET /api/whistles/\(try site.record())/audio"
                let refused = try site.server.site.decodes.run(for: { .member(key: "a") }, { try site.bob(request) })
                #expect(refused.status == 503 && refused.message.contains("as many recordings as it can"))
                #expect(try site.bob(request).status == 200)
            }
        }

        @Test func writesGiveUpOnALockedStoreWhileReadsGoOn() throws {
            try withSite(limits: ServerLimits(wait: .milliseconds(200))) { site in
                let request = "POST /api/whistles/\(try site.record())/suggestions"
                let other = try RawDatabase(site.store)
                try other.execute("BEGIN IMMEDIATE")
                let refused = try site.bob(request, ["text": "early"])
                #expect(refused.status == 503 && refused.code == "store_busy" && refused.headers["retry-after"] != nil)
                #expect(!refused.text.contains(site.folder.path))
                #expect(try site.bob("GET /api/whistles").status == 200)
                try other.execute("ROLLBACK")
                #expect(try site.bob(request, ["text": "late"]).status == 201)
                #expect(try other.column("SELECT text FROM suggestion") == ["late"])
            }
        }

        @Test func readsThatNeverPauseStillLetTheCommandLineWrite() throws {
            let sandbox = try Sandbox()
            let id = try sandbox.record()
            let isDone = Atomic(false)
            let reads = Atomic(0)
            defer { isDone.store(true, ordering: .relaxed) }
            for pause in 10..<16 {
                Threads.detach {
                    let store = Store(path: FilePath(sandbox.store))
                    while !isDone.load(ordering: .relaxed) {
                        try? store.read { _ in Threads.sleep(for: .milliseconds(pause)) }
                        reads.add(1, ordering: .relaxed)
                    }
                }
            }
            try waitUntil("they read") { reads.load(ordering: .relaxed) > 10 }
            #expect(try sandbox.run("suggest", id, "Take Five").code == 0)
        }

        @Test func writesThatComeTogetherAreAllStored() throws {
            try withSite { site in
                let id = try site.record()
                let bodies = (0..<30).map { JSON.object(["text": "guess \($0)"]).bytes }
                let wires = try bodies.map {
                    try site.bob.begin("POST /api/whistles/\(id)/suggestions", length: $0.count)
                }
                for (wire, body) in zip(wires, bodies) { wire.send(body) }
                for wire in wires { #expect(try wire.reply().status == 201) }
                #expect(try Set(site.local().suggestions(on: id).map(\.text)).count == 30)
            }
        }
    }
#endif
