import Foundation
import Testing
import WhistleNotation

private let dataFolder = ProcessInfo.processInfo.environment["WHISTLE_DATA"]

@Suite(.enabled(if: dataFolder != nil, "WHISTLE_DATA does not name a folder of real tunebooks"))
struct CollectionTests {
    private func books(in folder: String, ending: String) throws -> [(name: String, book: Tunebook)] {
        let root = URL(filePath: try #require(dataFolder)).appending(path: folder)
        return try FileManager.default.subpathsOfDirectory(atPath: root.path).filter { $0.hasSuffix(ending) }.map {
            let file = root.appending(path: $0)
            let name = file.deletingPathExtension().lastPathComponent
            return (name, try Tunebook(bytes: Array(try Data(contentsOf: file)), name: name))
        }
    }

    @Test(arguments: [".abc", ".mid"])
    func atLeast99In100RealTunesLoad(ending: String) throws {
        let books = try books(in: "tunebooks", ending: ending).map(\.book)
        let scores = books.flatMap(\.scores)
        #expect(scores.count > 99 * books.flatMap(\.problems).count)
        #expect(scores.allSatisfy { $0.isWellFormed })
    }

    @Test func theBenchmarksTunesAreTitledByTheirFiles() throws {
        let books = try books(in: "humming/tunes", ending: ".mid")
        #expect(!books.isEmpty)
        #expect(books.allSatisfy { $0.book.scores.map(\.title) == [$0.name] && !TuneTitle.isGeneric($0.name) })
    }
}
