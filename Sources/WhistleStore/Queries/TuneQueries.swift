import CSchema
import WhistleModel
import WhistleSystem

/// A tune on its way into the store.
package struct NewTune: Sendable {
    package let title: String
    /// The whole path of its file, which only the store's owner ever uses; `starterBook` for the built-in one.
    package let book: FilePath
    package let notes: [UInt8]
    package let lyrics: Lyrics?
    let duration: Double
    let index: Analysis
    let searchText: String
    let fingerprint: [UInt8]

    /// The path of the built-in book.
    package static let starterBook: FilePath = ""

    /// Well-known melodies in the public domain, in ABC, so that a new library has something to find.
    package static var starterText: [UInt8] { Array(String(cString: whistle_starter_book()).utf8) }

    package init(title: String, book: FilePath, duration: Double, notes: [UInt8], lyrics: Lyrics?, index: Analysis) {
        self.title = title
        self.book = book
        self.duration = duration
        self.notes = notes
        self.lyrics = lyrics
        self.index = index
        searchText = book.searchText(ofTune: title)
        fingerprint = SHA256.hash(Array(title.utf8) + [0] + notes)
    }
}

extension FilePath {
    /// What a tune shows of its book.
    fileprivate var source: String? { self == NewTune.starterBook ? nil : name.description }

    fileprivate func searchText(ofTune title: String) -> String { "\(title) \(source ?? "")".folded }
}

extension Lyrics {
    init?(stored json: [UInt8]) { self.init(lines: (try? [Line].decoded(fromJSON: json)) ?? []) }
}

extension Database {
    /// The stored tune with the same title and notes.
    package func tune(equalTo new: NewTune) throws -> Tune.ID? {
        try value("SELECT id FROM tune WHERE fingerprint = \(new.fingerprint)")
    }

    package func insert(_ new: NewTune) throws {
        let id: Int64 = try insert(
            """
            INSERT INTO tune (title, source, duration, search_text, fingerprint, notes)
            VALUES (\(new.title), \(new.book.source), \(new.duration), \(new.searchText), \(new.fingerprint), \(new.notes))
            """)
        try setIndex(new.index, of: Tune.ID(id))
        try execute("INSERT INTO tune_book (tune_id, path) VALUES (\(id), \(new.book))")
        if let lyrics = new.lyrics { try setLyrics(lyrics, ofTune: Tune.ID(id)) }
    }

    package func setLyrics(_ lyrics: Lyrics, ofTune id: Tune.ID) throws {
        try execute("REPLACE INTO tune_lyrics (tune_id, lines) VALUES (\(id), \(lyrics.lines.jsonText()))")
    }

    package func lyrics(ofTune id: Tune.ID) throws -> Lyrics? {
        try value("SELECT lines FROM tune_lyrics WHERE tune_id = \(id)").flatMap(Lyrics.init(stored:))
    }

    /// In the order in which the tunes were added.
    package func forEachTuneLyrics(_ body: (Tune.ID, Lyrics) -> Void) throws {
        try forEachRow(of: "SELECT tune_id, lines FROM tune_lyrics ORDER BY tune_id") { row in
            if let lyrics = Lyrics(stored: row[1]) { body(row[0], lyrics) }
        }
    }

    /// Gives a tune the title of `new`, which has its notes.
    package func retitle(_ id: Tune.ID, as new: NewTune) throws {
        try execute(
            """
            UPDATE tune SET title = \(new.title), source = \(new.book.source), search_text = \(new.searchText),
                fingerprint = \(new.fingerprint)
            WHERE id = \(id)
            """)
    }

    /// In the order in which they got it.
    package func books(holding id: Tune.ID) throws -> [FilePath] {
        try values("SELECT path FROM tune_book WHERE tune_id = \(id) ORDER BY rowid")
    }

    /// In the book's order.
    package func tunes(inBook book: FilePath) throws -> [Tune.ID] {
        try values("SELECT tune_id FROM tune_book WHERE path = \(book) ORDER BY rowid")
    }

    /// The tunes of the book at `path` and of those under it, each with its book.
    package func tunes(under path: FilePath) throws -> [(id: Tune.ID, book: FilePath)] {
        let inside: SQL = "path > \(path.bytes + Array("/".utf8)) AND path < \(path.bytes + Array("0".utf8))"
        return try rows("SELECT tune_id, path FROM tune_book WHERE path = \(path) OR \(inside)") { ($0[0], $0[1]) }
    }

    /// Notes that `book` holds the tune, in place of a book that is known only by the same name.
    package func add(_ id: Tune.ID, to book: FilePath) throws {
        try execute(
            "DELETE FROM tune_book INDEXED BY tune_book_by_tune WHERE tune_id = \(id) AND path = \(book.name)")
        try execute("INSERT INTO tune_book (tune_id, path) VALUES (\(id), \(book))")
    }

    /// Takes the tune out of one book. If another holds it, it is that one's from now on, and this returns true.
    @discardableResult
    package func remove(_ tune: Tune, from book: FilePath) throws -> Bool {
        try execute(
            "DELETE FROM tune_book INDEXED BY tune_book_by_tune WHERE tune_id = \(tune.id) AND path = \(book)")
        guard let other = try books(holding: tune.id).first else { return false }
        try execute(
            "UPDATE tune SET source = \(other.source), search_text = \(other.searchText(ofTune: tune.title)) WHERE id = \(tune.id)"
        )
        return true
    }

    package func tune(_ id: Tune.ID) throws -> Tune? { try tunes(where: "id = \(id)").first }

    /// The tunes whose title and file name hold all of `search`, in the order they were added.
    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> [Tune] {
        let conditions: [SQL] =
            ["id > \(after?.rawValue ?? 0)"] + (search?.words ?? []).map { "instr(search_text, \($0))" }
        return try tunes(where: "\(conditions.joined(by: " AND ")) ORDER BY id LIMIT \(limit ?? -1)")
    }

    package func notes(of id: Tune.ID) throws -> [UInt8]? { try value("SELECT notes FROM tune WHERE id = \(id)") }

    package func tuneCount() throws -> Int { try value("SELECT count(*) FROM tune") ?? 0 }

    package func delete(_ tune: Tune) throws { try execute("DELETE FROM tune WHERE id = \(tune.id)") }

    private func tunes(where condition: SQL) throws -> [Tune] {
        try rows("SELECT id, title, source, duration FROM tune WHERE \(condition)") {
            Tune(id: $0[0], title: $0[1], source: $0[2], duration: $0[3])
        }
    }
}
