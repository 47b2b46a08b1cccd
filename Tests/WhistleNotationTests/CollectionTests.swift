import Foundation
import Testing
import WhistleModel
import WhistleNotation
import WhistleSystem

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

    private func scores(in path: String) throws -> [Score] {
        let files = FileContents(of: FilePath(try #require(dataFolder) + "/" + path), charset: nil)
        return files.compactMap { try? $0.tunes() }.joined().compactMap {
            if case .tune(let score) = $0 { score } else { nil }
        }
    }

    private func rows(of table: String) throws -> [[String]] {
        try String(contentsOfFile: try #require(dataFolder) + "/" + table, encoding: .utf8)
            .split(separator: "\n").dropFirst().map { $0.components(separatedBy: "\t") }
    }

    #if Tunebooks
        /// The expected pitches have no repeats unfolded and no ties joined, so a few differ.
        @Test(arguments: ["rtttl", "ultrastar", "musicxml"])
        func atLeast9In10RealFilesOpenWithTheExpectedPitches(format: String) throws {
            let expected = try rows(of: "formats/expected.tsv").filter { $0[0].hasPrefix(format) && !$0[2].isEmpty }
            let right = try expected.count { row in
                let opening = row[2].split(separator: " ").compactMap { Int($0) }
                return try scores(in: "formats/" + row[0]).contains { $0.melody.pitches.starts(with: opening) }
            }
            #expect(right > 0 && 10 * right >= 9 * expected.count)
        }
    #endif

    @Test func atLeast9In10RealMIDIFilesAreTitledByTheirSong() throws {
        let names = try FileManager.default.contentsOfDirectory(atPath: try #require(dataFolder) + "/formats/midi")
        func words(_ text: String) -> Set<Substring> { Set(text.lowercased().split { !$0.isLetter }) }
        let right = try names.count { name in
            let title = words(try scores(in: "formats/midi/" + name).first?.title ?? "")
            return 2 * title.intersection(words(name)).count > title.count
        }
        #expect(right > 0 && 10 * right >= 9 * names.count)
    }

    @Test func theBenchmarksTunesAreTitledByTheirFiles() throws {
        let books = try books(in: "humming/tunes", ending: ".mid")
        #expect(!books.isEmpty)
        #expect(books.allSatisfy { $0.book.scores.map(\.title) == [$0.name] && !TuneTitle.isGeneric($0.name) })
    }
}
