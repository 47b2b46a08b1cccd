import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

struct KillTests {
    enum Write: CaseIterable {
        case record
        case recordLarge
        case suggest
        case importFolder
        case edit
        case delete
    }

    @Test func afterEachOfTwoHundredKillsTheStoreIsWholeAndEveryPrintedIDIsThere() throws {
        let app = try Sandbox()
        var generator = SeededGenerator(seed: 4)
        try app.record()
        try app.acting(as: "bob").json("subscribe", "unknown")
        try app.noise("large.wav", megabytes: 9)
        var (whistles, suggestions, kills, round) = (Set([1]), Set<Int>(), 0, 0)
        // How long each kind of write takes here, so that the kills spread over all of it.
        var spans: [Write: Duration] = [:]

        while kills < 200 {
            round += 1
            let write = try #require(Write.allCases.randomElement(using: &generator))
            let (moment, victims) = (
                Double.random(in: 0.1...1.05, using: &generator), try app.list("--all").filter { $0 != 1 }
            )
            let line: [String]
            switch write {
            case .record: line = ["record", "--from", try app.memo(number: round)]
            case .recordLarge: line = ["record", "--from", "large.wav"]
            case .suggest: line = ["suggest", "1", "guess \(round)"]
            case .edit: line = ["edit", "1", "--comments", "round \(round)"]
            case .importFolder:
                for number in 0..<4 { try app.memo("in/\(number).wav", number: round * 4 + number) }
                line = ["import", "in"]
            case .delete:
                if victims.isEmpty { continue }
                whistles.subtract(victims)
                line = ["delete", "--yes"] + victims.map(String.init)
            }

            let start = ContinuousClock.now
            let program = try app.start(line)
            if let span = spans[write], program.process.wait(timeout: span * moment) == nil { program.process.kill() }
            let outcome = try program.finish()
            if outcome.code == -9 { kills += 1 } else { try outcome.succeeded() }
            if outcome.code == 0 { spans[write] = .now - start }

            let printed = outcome.lines.compactMap { Int($0.prefix { $0 != "\t" }) }
            if write == .suggest {
                suggestions.formUnion(printed)
            } else if write != .delete {
                whistles.formUnion(printed)
            }
            try #require(app.json("check")["ok"].bool == true)
            let stored = Set(try app.list("--all"))
            try #require(whistles.isSubset(of: stored), "round \(round)")
            try #require(
                suggestions.isSubset(of: app.json("show", "1")["suggestions"].each("id").map(\.int)), "round \(round)")
            if write == .delete {
                #expect(stored == [1] || stored.count == victims.count + 1, "a delete is all or none")
            }
            // What a kill leaves of a large recording would otherwise wait out its lease.
            try RawDatabase(app.store).execute("UPDATE audio SET lease = 0 WHERE lease > 0")
        }
    }
}
