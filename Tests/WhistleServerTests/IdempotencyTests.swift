#if Server
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @testable import WhistleServer

    struct IdempotencyTests {
        static let key = ["Idempotency-Key": "one"]

        @Test func uploadsWithOneKeyMakeOneWhistleForEachPersonEvenAtOnce() throws {
            try withSite { site in
                let wires = try (0..<3).map { _ in
                    try site.alice.with(Self.key).begin("POST /api/whistles", length: TestSite.memo.count)
                }
                for wire in wires { wire.send(TestSite.memo) }
                #expect(try wires.map { try $0.reply().json["id"].int } == [1, 1, 1])
                #expect(try site.bob.with(Self.key)("POST /api/whistles", bytes: TestSite.memo).json["id"].int == 2)
                let changed = try site.alice.with(Self.key)("POST /api/whistles?private=true", bytes: TestSite.memo)
                #expect(changed.json["warnings"].text == #"["it was stored already, and stays public"]"#)
            }
        }

        @Test func aKeyThatIsUsedForSomethingElseIsRefused() throws {
            try withSite { site in
                let alice = site.alice.with(Self.key)
                try alice("POST /api/whistles", bytes: TestSite.memo)
                #expect(try alice("POST /api/whistles", bytes: TestSite.memo.dropLast() + [1]).status == 409)
                let replies = try ["one", "one", "two"].map {
                    try alice("POST /api/whistles/1/suggestions", ["text": $0])
                }
                #expect(replies.map(\.status) == [201, 201, 409] && replies[0].text == replies[1].text)
                let long = site.alice.with(["Idempotency-Key": String(repeating: "k", count: 256)])
                #expect(try long("POST /api/whistles", bytes: TestSite.memo).status == 400)
            }
        }

        #if Remote
            @Test func thePublicAPIWorksOnAServer() throws {
                try withSite { site in
                    let carol = try Whistler(server: site.server.address, token: site.invite("carol"))
                    let whistle = try carol.record(
                        from: site.folder.write(TestSite.memo, to: "memo.wav"), genre: "jazz"
                    ).whistle
                    #expect(try whistle == site.local().whistle(whistle.id) && whistle.author == "carol")
                    let guess = try site.local("bob").suggest("Take Five", on: whistle.id)
                    #expect(
                        try carol.solve(whistle.id, accepting: guess.id) == carol.list(genre: "Jazz").whistles.first)
                    #expect(
                        #expect(throws: WhistleError.self) { try carol.list(genre: "jaz") }?.remedy
                            == "Did you mean Jazz?")
                }
            }
        #endif
    }
#endif
