import AudioTestSupport
import Testing
import WhistleKit

struct PublicAPITests {
    @Test func aProgramRecordsListsSuggestsSolvesAndExports() throws {
        let folder = try TestFolder()
        try Tones.standard.clip().write(to: folder["memo.wav"])
        let (alice, bob) = (
            try Whistler(named: "alice", storePath: folder["w.db"]),
            try Whistler(named: "bob", storePath: folder["w.db"])
        )
        let whistles = try (0..<3).map { _ in try alice.record(from: folder["memo.wav"], genre: "jazz").whistle }
        let page = try bob.list(genre: "Jazz", limit: 2)
        #expect(try page.whistles + bob.list(genre: "Jazz", after: page.next).whistles == whistles.reversed())
        let guess = try bob.suggest("Take Five", on: whistles[0].id)
        #expect(try alice.suggestions(on: whistles[0].id) == [guess])
        #expect(
            #expect(throws: WhistleError.self) { try bob.solve(whistles[0].id, accepting: guess.id) }?.code
                == .forbidden)
        #expect(try alice.solve(whistles[0].id, accepting: guess.id).solution?.author == "bob")
        #expect(#expect(throws: WhistleError.self) { try bob.whistle(Whistle.ID(9)) }?.code == .notFound)
        try bob.exportAudio(of: whistles[0].id, to: folder["out.wav"])
        #expect(try Clip(wavAt: folder["out.wav"]) == Clip(wavAt: folder["memo.wav"]))
    }
}
