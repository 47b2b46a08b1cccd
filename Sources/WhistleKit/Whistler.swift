// These two hold the public types that the methods below take and return.
@_exported import WhistleModel
import WhistleSystem

/// One person using one store, which is a file or a server. This is the API that other packages use, and that every
/// later release keeps.
///
///     let alice = try Whistler(named: "alice", storePath: "whistles.db")
///     let whistle = try alice.record(from: "memo.m4a", genre: "Jazz").whistle
///     try alice.suggest("Take Five", on: whistle.id)
///
/// Every method blocks until it is done, is one transaction as far as others can tell, and may be called from any
/// thread, also while other processes use the store.
public struct Whistler: Sendable {
    private let location: StoreLocation
    private let member: any Member

    /// Acts as `name` on the store at `storePath`. Nothing is opened or created until it is needed.
    ///
    /// - Parameters:
    ///   - name: Who is acting; by default `WHISTLE_USER`, else the login name. This is no authentication. On a server
    ///     the token says who acts, and another name is refused.
    ///   - storePath: The store's file, or the address of a server; by default what the `whistle` command uses. The
    ///     token for a server is `WHISTLE_TOKEN`, else the one that `whistle login` kept.
    /// - Throws: `usage` for a name that is empty or too long.
    public init(named name: String? = nil, storePath: String? = nil) throws(WhistleError) {
        location = try StoreLocation(storePath.map { FilePath($0) }, environment: .current)
        member = try location.member(named: name, environment: .current)
    }

    /// Acts on the server at `address`, as the person whom `token` was given to. No request is made until it is needed.
    ///
    /// - Throws: `usage` for an address that is not one of HTTP or HTTPS.
    public init(server address: String, token: String) throws(WhistleError) {
        var environment: Environment = .current
        environment[Logins.tokenVariable] = token
        location = .server(try ServerAddress(address))
        member = try location.member(named: nil, environment: environment)
    }

    /// Stores the audio file at `path` as a new whistle, and tells the followers of its genre.
    ///
    /// - Returns: The whistle, with a warning if some of the file's sound may be missing.
    /// - Throws: `unknownGenre`, `badFile` or `tooLarge`, among others. Nothing has changed then, but after
    ///   `unreachable`, when only the answer may be lost.
    @discardableResult
    public func record(
        from path: String, genre: String? = nil, comments: String = "", isPrivate: Bool = false
    ) throws(WhistleError) -> Recorded {
        try WhistleError.wrapping {
            let details = WhistleDetails(
                genre: try genre.map { try GenreName($0) }, comments: try Comments(comments), isPrivate: isPrivate)
            return try member.record(AudioInput(path: FilePath(path)), details, key: nil) { _ in }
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
        guard limit > 0 else { throw .usage("the limit must be at least 1") }
        return try WhistleError.wrapping {
            try member.page(of: WhistleQuery(["genre": genre]), after: cursor, limit: limit)
        }
    }

    /// The whistle with this id. Someone else's private whistle is `notFound`.
    public func whistle(_ id: Whistle.ID) throws(WhistleError) -> Whistle {
        try WhistleError.wrapping { try member.detail(of: id).whistle }
    }

    /// The suggestions on a whistle, oldest first.
    public func suggestions(on id: Whistle.ID) throws(WhistleError) -> [Suggestion] {
        try WhistleError.wrapping { try member.detail(of: id).suggestions }
    }

    /// Adds a guess at the song, and tells the whistle's author.
    @discardableResult
    public func suggest(_ text: String, on id: Whistle.ID) throws(WhistleError) -> Suggestion {
        try WhistleError.wrapping { try member.suggest(SongTitle(text), on: id, key: nil) }
    }

    /// Accepts a suggestion on one's own whistle, and credits and tells its author.
    @discardableResult
    public func solve(_ id: Whistle.ID, accepting suggestion: Suggestion.ID) throws(WhistleError) -> Whistle {
        try WhistleError.wrapping { try member.solve(id, .accept(suggestion)) }
    }

    /// Writes a playable copy of the whistle to a new file, in the format that the ending of `path` names.
    public func exportAudio(of id: Whistle.ID, to path: String) throws(WhistleError) {
        let target = FilePath(path)
        try WhistleError.wrapping {
            let format = try ExportFormat(suiting: target, original: member.detail(of: id).ending)
            _ = try OutputFiles(sparing: location.path).write(to: target, replacing: false) {
                try member.writeSound(of: id, as: format, part: .whole, into: $0)
            }
        }
    }
}
