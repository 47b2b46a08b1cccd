import WhistleEngine
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// A file, a folder, an archive or a path into one, as the place that tunes came from. It need not exist any more.
struct TunePlace {
    private let path: FilePath
    private let store: Store

    init(_ path: FilePath, in store: Store) {
        self.path = path
        self.store = store
    }

    /// Throws if there is none.
    func tunes(among origins: TuneOrigins) throws -> [Tune.ID] {
        let files: [FilePath] = FolderWalk([path], store: store.path).files.map(\.path)
        // Links in a folder lead elsewhere.
        var ids: [Tune.ID] = ([path] + files).flatMap { origins.byPath[$0.canonical] ?? [] }
        for file in files { ids += try tunes(in: file, among: origins.byName[file.name.description] ?? []) }
        // An upload has only a name. Nothing can be compared with a file that is gone, so its bare name must be typed.
        if ids.isEmpty { ids = origins.byPath[path] ?? [] }
        if ids.isEmpty, !FileSystem.exists(path) { ids = origins.byName[path.description] ?? [] }
        guard !ids.isEmpty else { throw refusal }
        return ids.sorted()
    }

    /// Those of release 1's tunes that the file holds. Many folders have a `book.abc`, so its name proves nothing.
    private func tunes(in file: FilePath, among namesakes: [Tune.ID]) throws -> [Tune.ID] {
        guard !namesakes.isEmpty else { return [] }
        var scores: [Score] = []
        for found in FileContents(of: file, wasNamed: true, charset: nil) {
            var stream: TuneStream? = try? found.tunes()
            while let finding = stream?.next() { if case .tune(let score) = finding { scores.append(score) } }
        }
        let notes: Set<[UInt8]> = Set(scores.map(\.encodedLines))
        let byTitle: [String: [Score]] = Dictionary(grouping: scores, by: \.title)
        return try namesakes.filter { id in
            guard let stored = try store.read({ try $0.score(of: id) }) else { return false }
            let rivals: [Score] = scores.count == 1 ? scores : byTitle[stored.title] ?? []
            return notes.contains(stored.encodedLines) || rivals.contains(where: stored.isEarlierReading)
        }
    }

    private var refusal: WhistleError {
        FileSystem.exists(path)
            ? WhistleError(.notFound, "no tune came from \(path)", remedy: .listTunes)
            : WhistleError(.usage, "\(path) is neither an id nor a file that tunes came from", remedy: .listTunes)
    }
}

/// Where the tunes of a store came from.
struct TuneOrigins: Sendable {
    /// Under their path, and under each folder above it but the root.
    private(set) var byPath: [FilePath: [Tune.ID]] = [:]
    /// Those of release 1, which kept only the name of their file.
    private(set) var byName: [String: [Tune.ID]] = [:]

    init(in database: Database) throws {
        try database.forEachTuneOrigin { id, origin, source in
            if let origin {
                for path in sequence(first: origin, next: { $0.parent == "/" || $0.parent == "." ? nil : $0.parent }) {
                    byPath[path, default: []].append(id)
                }
            } else if let source {
                byName[source, default: []].append(id)
            }
        }
    }
}
