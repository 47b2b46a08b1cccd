import CSQLite
import WhistleModel

/// Users' text as it is stored for searching: folded, and padded so that each character starts a trigram.
struct SearchText: SQLBindable {
    let sqlValue: SQLValue

    init(_ texts: String?...) {
        let text: String = texts.compactMap { $0?.folded }.filter { !$0.isEmpty }.joined(separator: " ")
        sqlValue = .text(text + "  ")
    }
}

extension SQL {
    /// Whether the folded word occurs in the whistle `w` or in a suggestion on it. This alone decides a match.
    static func mentions(_ word: String, for viewer: PersonName) -> SQL {
        let inAny: SQL = "instr(w.search_text, \(word))"
        let inWhatStrangersSee: SQL = "instr(folded(w.comments || ' ' || ifnull(w.solution_title, '')), \(word))"
        let inWhistle: SQL = viewer.seesFileFacts ? inAny : "(\(inAny) AND \(inWhatStrangersSee))"
        return """
            (\(inWhistle)
                OR EXISTS (SELECT 1 FROM suggestion s WHERE s.whistle_id = w.id AND instr(s.search_text, \(word))))
            """
    }
}

extension Database {
    /// A word with more hits than this is common, and a walk from the newest whistle fills a page sooner.
    private static let candidateLimit: Int = 10_000
    /// The same for a word of one or two characters, by the number of different trigrams that it starts.
    private static let trigramLimit: Int = 500

    /// To learn that a word is common can take 30 ms, so only the longest few are tried.
    private static let wordLimit: Int = 6

    /// Gives SQL the function `folded(text)`.
    func defineFolding() {
        sqlite3_create_function(
            handle, "folded", 1, SQLITE_UTF8, nil,
            { context, _, arguments in
                let bytes = UnsafeBufferPointer(
                    start: sqlite3_value_text(arguments?[0]), count: Int(sqlite3_value_bytes(arguments?[0])))
                let text: String = String(decoding: bytes, as: UTF8.self).folded
                sqlite3_result_text(context, text, Int32(clamping: text.utf8.count), Database.copying)
            }, nil, nil)
    }

    /// Whistles among which are all that match, found by the first rare word; nil when every word is common.
    func candidates(for search: SearchWords) throws -> [Whistle.ID]? {
        for word in search.words.sorted(by: { $0.utf8.count > $1.utf8.count }).prefix(Self.wordLimit) {
            if let direct = try hits(of: word, in: .whistles), let suggested = try hits(of: word, in: .suggestions) {
                return Array(Set(direct + suggested))
            }
        }
        return nil
    }

    private func hits(of word: String, in index: SearchIndex) throws -> [Whistle.ID]? {
        try pause()
        let scalars: [Unicode.Scalar] = Array(word.unicodeScalars)
        let expression: String
        if scalars.count >= 3 {
            // Every second trigram still holds each pair of neighbours, and takes half the look-ups.
            let ends: [Int] = Array(stride(from: 3, to: scalars.count, by: 2)) + [scalars.count]
            expression = ends.map { phrase(String(scalars: scalars[$0 - 3..<$0])) }.joined(separator: " AND ")
        } else {
            guard let trigrams = try trigrams(startingWith: word, in: index) else { return nil }
            if trigrams.isEmpty { return [] }
            expression = trigrams.map(phrase).joined(separator: " OR ")
        }
        let hits: [Whistle.ID] = try values(
            """
            SELECT \(index.whistleID) FROM \(index.table) WHERE \(index.table) MATCH \(expression)
            LIMIT \(Self.candidateLimit + 1)
            """)
        return hits.count > Self.candidateLimit ? nil : hits
    }

    private func trigrams(startingWith word: String, in index: SearchIndex) throws -> [String]? {
        struct Common: Error {}
        var trigrams: [String] = []
        var hits: Int = 0
        do {
            let last: String = word + "\u{10FFFF}\u{10FFFF}"
            try forEachRow(of: "SELECT term, doc FROM \(index.table)_terms WHERE term >= \(word) AND term <= \(last)") {
                row in
                trigrams.append(row[0])
                hits += row[1]
                if trigrams.count > Self.trigramLimit || hits > Self.candidateLimit { throw Common() }
            }
        } catch is Common {
            return nil
        }
        return trigrams
    }

    /// The trigram as an FTS5 string, in which nothing but a quote is special.
    private func phrase(_ trigram: String) -> String {
        "\"" + String(scalars: trigram.unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }) + "\""
    }

    /// Two pages for each row keep well ahead of what the rows add, and one step takes a few milliseconds.
    private static let rowsPerMerge: Int64 = 8
    private static let pagesPerMerge: Int = 16

    /// Runs an INSERT into the table under `index`, merges a little of the index, and returns the new row's id.
    ///
    /// Left to itself, FTS5 merges megabytes in every 64th write, which in a large store takes a tenth of a second.
    func insert(_ sql: SQL, into index: SearchIndex) throws -> Int64 {
        let command: SQL = "INSERT INTO \(index.table) (\(index.table), rank) VALUES"
        if try !exists("SELECT 1 FROM \(index.table)_config WHERE k = 'automerge'") {
            try execute("\(command) ('automerge', 0)")
        }
        let id: Int64 = try insert(sql)
        if id.isMultiple(of: Self.rowsPerMerge) { try execute("\(command) ('merge', \(Self.pagesPerMerge))") }
        return id
    }
}

/// A trigram index, which triggers keep up to date with its table.
struct SearchIndex {
    static let whistles: SearchIndex = SearchIndex(table: "whistle_search", whistleID: "rowid")
    static let suggestions: SearchIndex = SearchIndex(
        table: "suggestion_search", whistleID: "(SELECT whistle_id FROM suggestion WHERE id = suggestion_search.rowid)")

    let table: SQL
    /// The whistle that a row of it belongs to.
    let whistleID: SQL
}
