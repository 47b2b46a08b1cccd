import ProgramTestSupport
import Testing
import WhistleKit
import WhistleSystem

struct ModelTests {
    static let people = ["alice", "bob", "carol"]
    static let words = ["moon", "river", "月亮", "blue moon"]

    let app: Sandbox
    let memos: [String]
    let file: StoreFile
    let whistlers: [String: Whistler]

    init() throws {
        let app = try Sandbox()
        self.app = app
        memos = try (0..<3).map { try app.memo("\($0).wav", number: $0) }
        file = StoreFile(path: FilePath(app.store), environment: .current)
        whistlers = Dictionary(
            uniqueKeysWithValues: try Self.people.map { ($0, try Whistler(named: $0, storePath: app.store)) })
    }

    @Test(arguments: 1...5 as ClosedRange<UInt64>) func randomOperationsLeaveWhatTheModelSays(seed: UInt64) throws {
        var (generator, model) = (SeededGenerator(seed: seed), Model())
        for step in 0..<250 {
            let person = try perform(on: &model, using: &generator)
            try compare(model, as: person, searching: Self.words[step % 3])
        }
        #expect(try file.upkeep.check { _ in }.problems == [])
        #expect(try RawDatabase(app.store).count("audio") == Set(model.whistles.map(\.sound)).count)
    }

    /// Does one random thing to both, expects both to allow or refuse it, and returns someone to look at the result.
    func perform(on model: inout Model, using generator: inout SeededGenerator) throws -> String {
        func pick<Element>(_ choices: [Element]) -> Element { choices[.random(in: choices.indices, using: &generator)] }
        let (id, sound) = (pick(model.whistles.map(\.id).suffix(5) + [model.lastWhistle + 1]), pick([0, 1, 2]))
        let person = pick(Self.people + model.whistles.filter { $0.id == id }.map(\.author))
        let number = pick(model.suggestions.filter { $0.whistle == id }.map(\.id) + [model.lastSuggestion])
        let (genre, text, flag) = (pick(["Jazz", "Pop"]), pick(Self.words), pick([true, false, false]))
        let (real, whistle, suggestion) = (
            try #require(whistlers[person]), Whistle.ID(Int64(id)), Suggestion.ID(Int64(number))
        )
        let member = file.member(try PersonName(person))
        func expect(_ isAllowed: Bool, _ act: () throws -> Any) throws {
            do {
                _ = try act()
                try #require(isAllowed)
            } catch let error as WhistleError {
                try #require(!isAllowed && [.notFound, .forbidden].contains(error.code), "\(error)")
            }
        }
        switch pick(Array(0..<14)) {
        case 0, 1:
            try expect(model.record(by: person, sound: sound, genre: genre, comments: text, isPrivate: flag)) {
                try real.record(from: memos[sound], genre: genre, comments: text, isPrivate: flag)
            }
        case 2, 3, 4: try expect(model.suggest(text, on: id, by: person)) { try real.suggest(text, on: whistle) }
        case 5, 6:
            var edit = WhistleEdit()
            (edit.genre, edit.comments, edit.isPrivate) = (try GenreName(genre), try Comments(text), flag)
            try expect(model.edit(id, by: person, genre: genre, comments: text, isPrivate: flag)) {
                try member.edit([whistle], edit)
            }
        case 7, 8:
            try expect(model.solve(id, by: person, accepting: flag ? nil : number)) {
                try flag ? member.reopen(whistle) : real.solve(whistle, accepting: suggestion)
            }
        case 9: try expect(model.delete(id, by: person)) { try member.delete([whistle]) }
        case 10: try expect(model.delete(suggestion: number, by: person)) { try member.delete(suggestion: suggestion) }
        case 11:
            try expect(model.follow(genre, !flag, by: person)) {
                try member.follow(SubscriptionChange(genres: [GenreName(genre)], isFollowed: !flag))
            }
        default:
            try #require(
                member.claim(member.notices(includingRead: false)).map { "\($0.kind) \($0.whistleID)" }
                    == model.readInbox(of: person))
        }
        return pick(Self.people)
    }

    func compare(_ model: Model, as person: String, searching word: String) throws {
        let (real, expected) = (try #require(whistlers[person]), model.visible(to: person))
        let found = try real.list(limit: 1_000).whistles.reversed().map { whistle -> JSON in
            let texts = try real.suggestions(on: whistle.id).map(\.text)
            return whistle.json.selecting([
                "id", "author", "genre", "comments", "private", "version", "solution", "suggestionCount",
            ])
            .including(["texts": texts])
        }
        let modelled = expected.map { whistle -> JSON in
            let texts = model.suggestions.filter { $0.whistle == whistle.id }.map(\.text)
            let solution = whistle.solution.map {
                JSON.object(["title": $0.title, "suggestionId": $0.suggestion, "author": $0.author])
            }
            return .object([
                "id": whistle.id, "author": whistle.author, "genre": whistle.genre, "comments": whistle.comments,
                "private": whistle.isPrivate, "version": whistle.version, "solution": solution,
                "suggestionCount": texts.count,
                "texts": texts,
            ])
        }
        try #require(found.json.text == modelled.json.text)
        let member = file.member(try PersonName(person))
        var query = WhistleQuery()
        query.search = try SearchWords(word)
        let hits = try member.page(of: query, after: nil, limit: 1_000).whistles.map { Int($0.id.rawValue) }
        try #require(hits.reversed() == model.search(word, by: person))
        let statistics = try member.statistics()
        try #require(
            (statistics.whistles, statistics.solved) == (expected.count, expected.count { $0.solution != nil }))
    }
}
