import FoundationEssentials
import Glibc
import WhistleAudio
import WhistleEngine
import WhistleKit
import WhistleSystem

/// A labelled folder: a library, and tracks of queries. docs/evaluation.md describes its tables.
struct Benchmark {
    private static let libraryTables: Set<String> = ["music", "tunebooks", "solved"]

    let folder: FilePath
    private let member: FileMember
    private let audio: AudioTools
    private let library: StoreLibrary
    /// What the tables call each song. Tunes and whistles go by their own titles.
    private let songTitles: [Song.ID: String]

    private var cache: FilePath { folder / ".heard" }

    /// Learns whatever its store does not hold yet.
    init(_ folder: FilePath) throws {
        self.folder = folder
        try FileSystem.createFolder(folder / ".heard")
        let file = StoreFile(path: folder / ".heard/store.db", environment: .current)
        member = try file.member(PersonName("evaluation"))
        audio = file.audio
        let music: [Row] = try Row.all(in: folder / "music.tsv")
        _ = try file.songLibrary.add(from: music.compactMap(\.file)) { _ in }
        if try member.tunes(matching: nil, after: nil, limit: 1).tunes.isEmpty {
            let books: [FilePath] = try Row.all(in: folder / "tunebooks.tsv").compactMap(\.file)
            _ = try file.tuneLibrary.add(from: books, starter: false, charset: nil) { _ in }
        }
        for row in try Row.all(in: folder / "solved.tsv").dropFirst(member.statistics().solved) {
            guard let path = row.file else { continue }
            let details = WhistleDetails(genre: nil, comments: nil, isPrivate: false)
            let id: Whistle.ID = try member.record(AudioInput(path: path), details, key: nil) { _ in }.whistle.id
            _ = try member.solve(id, .name(SongTitle(row.title, noun: "title")))
        }
        let titles = Dictionary(music.map { ($0.file?.resolved, $0.title) }) { first, _ in first }
        let songs: [Song] = try file.songLibrary.songs(matching: nil, after: nil, limit: nil).songs
        songTitles = songs.reduce(into: [:]) { $0[$1.id] = titles[$1.path] }
        library = try StoreLibrary(of: member)
    }

    var trackNames: [String] {
        get throws {
            try FileSystem.contents(of: folder).filter { $0.ending == "tsv" }.map(\.stem)
                .filter { !Self.libraryTables.contains($0) }.sorted()
        }
    }

    /// What the matchers found for each query of a track. They search again only if asked to, or if they never have.
    func track(_ name: String, searching: Bool) throws -> Track {
        let kept: FilePath = cache / FilePath("\(name).json")
        let label: String = "\(folder.name)/\(name)"
        if !searching, let bytes = try? File(reading: kept).readToEnd(limit: .max) {
            return Track(name: label, trials: try JSONDecoder().decode([Trial].self, from: Data(bytes)))
        }
        let trials: [Trial] = try Row.all(in: folder / FilePath("\(name).tsv")).map(trial)
        try Data(JSONEncoder().encode(trials)).write(to: URL(filePath: kept.description))
        return Track(name: label, trials: trials)
    }

    private func trial(of row: Row) throws -> Trial {
        var trial = Trial(
            file: row.file?.name.description ?? row["words"] ?? "", song: row.title,
            place: row["at"].flatMap(Double.init))
        let listening = try Listening(at: nil, seconds: row["seconds"].flatMap(Double.init))
        let start: Duration = Threads.processTime
        var query: Query =
            try row.file.map { try member.query(from: AudioInput(path: $0), listening) } ?? Query(melody: nil)
        if let path = row.file, let voice = row["voice"] {
            trial.voice = Voice(
                isSinging: voice == "song", hasMelody: query.melody != nil, pieces: try pieces(of: path))
            return trial
        }
        query.words = row["words"]
        query.purpose = row["use"].flatMap(Query.Purpose.init) ?? .identify
        trial.isAmongMemos = [.similar, .neighbours].contains(query.purpose)
        trial.answers = try Engine(trial.isAmongMemos ? member.memos({ _ in }) : library).answers(to: query)
        trial.milliseconds = (Threads.processTime - start) / .milliseconds(1)
        let pattern: Regex<AnyRegexOutput>? = try row["pattern"].map { try Regex($0).ignoresCase() }
        for member in trial.answers.flatMap(\.members) {
            guard let item = member.evidence.item else { continue }
            let title: String = if case .song(let id) = item { songTitles[id] ?? "" } else { member.name.title }
            if pattern.map(title.contains) ?? (title == row.title) { trial.right.insert(item) }
        }
        return trial
    }

    private func pieces(of path: FilePath) throws -> [[String: Float]] {
        let sound: MonoSound = try audio.openMono(File(reading: path), part: .whole)
        var samples: [Float] = []
        while let block = try sound.read() { samples += block }
        return Singing.measures(of: samples, sampleRate: sound.sampleRate)
    }
}

/// A line of a table whose first line names its columns.
private struct Row {
    let folder: FilePath
    let cells: [Substring: Substring]

    var file: FilePath? { self["file"].map { FilePath($0).isAbsolute ? FilePath($0) : folder / FilePath($0) } }
    var title: String { self["title"] ?? "" }

    subscript(column: Substring) -> String? { cells[column].flatMap { $0.isEmpty ? nil : String($0) } }

    /// None if there is no such table.
    static func all(in table: FilePath) throws -> [Row] {
        guard FileSystem.exists(table) else { return [] }
        let lines: [[Substring]] = try String(contentsOfFile: table.description, encoding: .utf8)
            .split(whereSeparator: \.isNewline).map { $0.split(separator: "\t", omittingEmptySubsequences: false) }
        guard let header = lines.first, header.contains("file") else {
            throw WhistleError(.badFile, "\(table) has no column called file")
        }
        return lines.dropFirst().map {
            Row(folder: table.parent, cells: Dictionary(zip(header, $0)) { first, _ in first })
        }
    }
}

extension Threads {
    /// How long all of this process's threads have run.
    fileprivate static var processTime: Duration { .microseconds(clock()) }
}
