import WhistleSystem

// The API that other packages use, and that every later release keeps. It takes plain strings and checks them.
extension Whistler {
    /// Acts as `name` on the store at `storePath`. Nothing is opened or created until it is needed.
    ///
    /// - Parameters:
    ///   - name: Who is acting; by default `WHISTLE_USER`, else the login name. This is no authentication.
    ///   - storePath: The store's file; by default the one that the `whistle` command uses.
    /// - Throws: `usage` for a name that is empty or too long.
    public init(named name: String? = nil, storePath: String? = nil) throws(WhistleError) {
        try self.init(name: name, storePath: storePath.map { FilePath($0) }, environment: .current)
    }

    /// Stores the audio file at `path` as a new whistle, and tells the followers of its genre.
    ///
    /// - Returns: The whistle, with a warning if some of the file's sound may be missing.
    /// - Throws: `unknownGenre`, `badFile` or `tooLarge`, among others. Nothing has changed then.
    @discardableResult
    public func record(
        from path: String, genre: String? = nil, comments: String = "", isPrivate: Bool = false
    ) throws(WhistleError) -> Recorded {
        try WhistleError.wrapping {
            let details: WhistleDetails = WhistleDetails(
                genre: try genre.map { try GenreName($0) }, comments: try Comments(comments), isPrivate: isPrivate)
            return try record(AudioInput(path: FilePath(path)), details)
        }
    }

    /// A page of whistles, newest first.
    ///
    /// - Parameters:
    ///   - genre: Only whistles of this genre.
    ///   - limit: The most whistles on the page.
    ///   - cursor: The `next` of the page before.
    /// - Returns: The page. Paging gives each whistle once, whatever is added meanwhile.
    /// - Throws: `unknownGenre`, or `usage` for a cursor of another list.
    public func list(genre: String? = nil, limit: Int = 50, after cursor: String? = nil) throws(WhistleError)
        -> WhistlePage
    {
        try WhistleError.wrapping {
            var query: WhistleQuery = WhistleQuery()
            if let genre { query.genres = [try GenreName(genre)] }
            return try page(of: query, after: cursor, limit: limit)
        }
    }

    /// The whistle with this id. Someone else's private whistle is `notFound`.
    public func whistle(_ id: Whistle.ID) throws(WhistleError) -> Whistle {
        try WhistleError.wrapping { try store.read { try whistle(id, in: $0) } }
    }

    /// The suggestions on a whistle, oldest first.
    public func suggestions(on id: Whistle.ID) throws(WhistleError) -> [Suggestion] {
        try WhistleError.wrapping { try detail(of: id).suggestions }
    }

    /// Adds a guess at the song, and tells the whistle's author.
    @discardableResult
    public func suggest(_ text: String, on id: Whistle.ID) throws(WhistleError) -> Suggestion {
        try WhistleError.wrapping { try suggest(SongTitle(text), on: id) }
    }

    /// Accepts a suggestion on one's own whistle, and credits and tells its author.
    @discardableResult
    public func solve(_ id: Whistle.ID, accepting suggestion: Suggestion.ID) throws(WhistleError) -> Whistle {
        try WhistleError.wrapping { try solve(id, .accept(suggestion)) }
    }

    /// Writes a playable copy of the whistle to a new file, in the format that the ending of `path` names.
    public func exportAudio(of id: Whistle.ID, to path: String) throws(WhistleError) {
        let target: FilePath = FilePath(path)
        try WhistleError.wrapping {
            let sound: Playable = try playable(id)
            _ = try write(to: target, replacing: false) { try sound.write(as: .suiting(target, sound), into: $0) }
        }
    }
}
