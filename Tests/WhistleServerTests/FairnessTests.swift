#if Server
    import ProgramTestSupport
    import Synchronization
    import Testing
    import WhistleSystem

    @testable import WhistleServer

    @Suite struct FairnessTests {
        /// Work that goes on until it is told to end, or a checkpoint ends it.
        private final class EndlessWork: Sendable {
            let begun = Atomic(0)
            let ended = Atomic(0)
            let isOver = Atomic(false)

            func run(passingCheckpoints: Bool = true) throws {
                begun.add(1, ordering: .relaxed)
                defer { ended.add(1, ordering: .relaxed) }
                while !isOver.load(ordering: .relaxed) {
                    Threads.sleep(for: .milliseconds(5))
                    if passingCheckpoints { try Checkpoint.pass() }
                }
            }

            func wait(untilBegun count: Int) throws {
                try waitUntil("\(count) have begun") { begun.load(ordering: .relaxed) >= count }
            }

            func end() { isOver.store(true, ordering: .relaxed) }
        }

        private let limits = ServerLimits(wait: .seconds(120))
        private let alice = Requester.member(key: "alice")
        private let work = EndlessWork()

        private func stranger(_ number: Int) -> Requester { .stranger(Peer(forwarded: "192.0.2.\(number)")) }

        @Test func shortWorkIsDoneWhileLongWorkHoldsEveryCore() throws {
            let scheduler = Scheduler(limits: limits)
            defer { work.end() }
            for _ in 0..<3 { Threads.detach { try? scheduler.run(for: { alice }, { try work.run() }) } }
            try work.wait(untilBegun: 3)
            #expect(try scheduler.run(for: { alice }, { work.ended.load(ordering: .relaxed) }) == 0)
            #expect(try scheduler.run(for: { stranger(1) }, { work.ended.load(ordering: .relaxed) }) == 0)
        }

        @Test func strangersLeaveACoreToMembers() throws {
            let scheduler = Scheduler(limits: limits)
            defer { work.end() }
            for number in 1...4 {
                Threads.detach {
                    try? scheduler.run(for: { stranger(number) }, { try work.run(passingCheckpoints: false) })
                }
            }
            try work.wait(untilBegun: 1)
            #expect(try scheduler.run(for: { alice }, { work.begun.load(ordering: .relaxed) }) == 1)
        }

        @Test func slowReadsHoldUpOnlyTheirOwnKind() throws {
            let gates = ReadGates(limits: limits)
            defer { work.end() }
            for requester in Array(repeating: alice, count: 10) + (1...20).map(stranger) {
                Threads.detach { try? gates.pass(for: requester) { try work.run() } }
            }
            let share = limits.readsPerRequester + limits.reads / 2
            try work.wait(untilBegun: share)
            #expect(try gates.pass(for: .member(key: "bob")) { work.begun.load(ordering: .relaxed) } == share)
        }

        @Test func aRequestersLongReadsTakeTurnsAndHoldUpNoQuickOne() throws {
            let gates = ReadGates(limits: ServerLimits(wait: .milliseconds(1)))
            defer { work.end() }
            Threads.detach {
                try? gates.pass(for: alice) {
                    try Checkpoint.pass()
                    try work.run()
                }
            }
            try work.wait(untilBegun: 1)
            #expect(throws: Refusal.self) { try gates.pass(for: alice, Checkpoint.pass) }
            try gates.pass(for: alice) {}
            try gates.pass(for: .member(key: "bob"), Checkpoint.pass)
            work.end()
            try waitUntil("the next has its turn") { (try? gates.pass(for: alice, Checkpoint.pass)) != nil }
        }

        @Test func aConversionIsHeardBeforeItEndsAndStopsWhenNobodyListens() throws {
            let cache = AudioCache(limits: limits, scheduler: Scheduler(limits: limits))
            defer { work.end() }
            let fill: @Sendable (File) throws -> Void = { file in
                try file.write([UInt8](repeating: 7, count: 2_000))
                try work.run()
            }
            for round in 1...2 {
                var listeners = try (0..<2).map { _ in try cache.interest(in: "a", of: alice, fill: fill) }
                #expect(try listeners[1].conversion.read(2, at: 1_500) == [7, 7])
                #expect(work.begun.load(ordering: .relaxed) == round)
                listeners = []
                try waitUntil("it stops") { work.ended.load(ordering: .relaxed) == round }
            }
        }

        @Test func requestsThatWaitGiveTheirConnectionsBackWhenTheirClientsGo() throws {
            try withSite(limits: ServerLimits(connections: 4, decodes: 1, wait: .seconds(600))) { site in
                let request = "GET /api/whistles/\(try site.record())/audio"
                try site.server.site.decodes.run(for: { alice }) {
                    var waiting: [Wire] = []
                    try waitUntil("every connection is taken") {
                        waiting.append(try site.bob.begin(request))
                        return try site.alice("GET /api/genres").status == 503
                    }
                    waiting = []
                    try waitUntil("there is room") { try site.alice("GET /api/genres").status == 200 }
                }
                #expect(site.warnings == [])
            }
        }

        @Test func theCacheKeepsWhatWasUsedLastWithinBothBounds() throws {
            let small = ServerLimits(wait: .seconds(120), cachedFiles: 2, cachedBytes: 100)
            let cache = AudioCache(limits: small, scheduler: Scheduler(limits: small))
            let converted = Mutex<[String]>([])
            for (key, size) in [
                ("a", 1), ("b", 1), ("a", 1), ("c", 1), ("a", 1), ("large", 101), ("b", 1), ("large", 101),
            ] {
                let interest = try cache.interest(in: key, of: alice) { file in
                    converted.withLock { $0.append(key) }
                    try file.write([UInt8](repeating: 0, count: size))
                }
                #expect(try interest.conversion.read(200, at: 0).count == size)
            }
            #expect(converted.withLock { $0 } == ["a", "b", "c", "large", "b", "large"])
        }
    }
#endif
