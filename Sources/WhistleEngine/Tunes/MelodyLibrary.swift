/// Written tunes and recordings that a melody can be matched against.
///
/// Of stored tunes it holds only the packed outlines, and reads the indexes of the few that a search wants.
package struct MelodyLibrary: Sendable {
    package enum Entry: Hashable, Sendable {
        case tune(Int64)
        case whistle(Int64)
    }

    /// Lends the bytes of `TuneIndex.encode` for each of some tunes, which are in order, unless the tune has gone.
    package typealias IndexReading = @Sendable ([Int64], (Int64, UnsafeRawBufferPointer) -> Void) throws -> Void

    private var tunes: LineCollection
    private var recordings: LineCollection = LineCollection(.recording)

    package init() {
        tunes = LineCollection(.tune)
    }

    /// A library of stored tunes. `readIndexes` is called on the thread that identifies.
    package init(packs: [PackSource], readIndexes: @escaping IndexReading) {
        tunes = LineCollection(stored: packs, readIndexes: readIndexes)
    }

    /// Adds the bytes of `TuneIndex.encode` or `Melody.encoded`. Damaged bytes are passed over.
    package mutating func add(_ entry: Entry, encoded: UnsafeRawBufferPointer) {
        let lines: [Line] = IndexFormat.decode(encoded) ?? []
        switch entry {
        case .tune(let id): tunes.add(id, lines: lines)
        case .whistle(let id): recordings.add(id, lines: lines)
        }
    }

    package var isEmpty: Bool { tunes.isEmpty && recordings.isEmpty }

    /// Ranks songs for a melody, in any key and tempo and from anywhere in them.
    ///
    /// - Parameters:
    ///   - limit: The most matches to give. Only finalists are ranked, so a large limit gives a few dozen. It has no
    ///     bearing on confidence.
    ///   - excluding: An entry that must not match, such as the query's own.
    ///   - isQuick: Whether to look only for a clear match, which in a large library takes a fifth of the time.
    ///   - naming: What the finalists' titles say. One that it leaves out has gone, and is not ranked.
    package func identify(
        _ query: Melody, limit: Int, excluding: Entry?, isQuick: Bool = false,
        naming: ([Entry]) throws -> [Entry: Naming]
    ) throws -> Ranking {
        guard !isEmpty else { return Ranking(matches: [], isConfident: false) }
        let decoys: LineCollection? = Decoys.rivals(for: tunes)
        let collections: [LineCollection] = [tunes, recordings, decoys].compactMap { $0 }
        let search = Search(query: query, collections: collections.filter { !$0.isEmpty }, excluding: excluding)
        let answers: [Answer] = try Answer.group(isQuick ? search.evidence(.quick) : search.evidence(), naming: naming)
        let isClear: Bool = Verdict.isConfident(
            answers, hasDecoys: decoys != nil, isCoarse: isQuick && search.isCoarse(.quick))
        return Ranking(
            matches: Array(answers.compactMap(\.match).prefix(limit)),
            isConfident: query.isSubstantial && isClear)
    }
}
