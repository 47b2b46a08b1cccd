import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

/// A file, a folder, an archive or a path into one, as the place that tunes came from. It need not exist any more.
struct TunePlace {
    private let path: FilePath
    /// The origins at or under which its tunes lie. Links in a folder lead elsewhere, and an upload has only a name.
    private let roots: [FilePath]
    /// The names of its files, which is all that release 1 kept.
    private let names: [String]

    init(_ path: FilePath, store: FilePath) {
        let files: [FilePath] = FileSystem.isFolder(path) ? FolderWalk([path], store: store).files.map(\.path) : [path]
        self.path = path
        roots = [path, path.canonical] + files.map(\.canonical)
        names = files.map(\.name.description)
    }

    /// Throws if a place has no tune.
    static func tunes(from places: [TunePlace], in database: Database) throws -> [Tune.ID] {
        guard !places.isEmpty else { return [] }
        var byRoot: [FilePath: [Int]] = [:]
        var byName: [String: [Int]] = [:]
        for (index, place) in places.enumerated() {
            for root in place.roots { byRoot[root, default: []].append(index) }
            for name in Set(place.names) { byName[name, default: []].append(index) }
        }
        var ids: [Tune.ID] = []
        var found: Set<Int> = []
        try database.forEachTuneOrigin { id, origin, source in
            let matches: [Int] = origin?.ancestry.flatMap { byRoot[$0] ?? [] } ?? source.flatMap { byName[$0] } ?? []
            if !matches.isEmpty { ids.append(id) }
            found.formUnion(matches)
        }
        if let empty = places.indices.first(where: { !found.contains($0) }) { throw places[empty].refusal }
        return ids
    }

    private var refusal: WhistleError {
        FileSystem.exists(path)
            ? WhistleError(.notFound, "no tune came from \(path)", remedy: .listTunes)
            : WhistleError(.usage, "\(path) is neither an id nor a file that tunes came from", remedy: .listTunes)
    }
}

extension FilePath {
    /// The path and each folder above it, short of the root.
    fileprivate var ancestry: some Sequence<FilePath> {
        sequence(first: self) { $0.parent == "/" || $0.parent == "." ? nil : $0.parent }
    }
}
