import Synchronization
import WhistleAudio
import WhistleSystem

/// One person using one store, be that a file or a server. Its methods are what a member can do.
///
/// Every method blocks until it is done, changes all that it names or nothing, and may be called from any thread.
/// Someone else's private whistle gets the same answers as one that never existed.
package protocol Member: WhistleActions, SuggestionActions, CircleActions, NoticeActions, TuneActions {
    /// Who is acting. On a server the token says so, and it may take a request to find out.
    var person: PersonName { get throws }
}

/// Storing, finding, hearing, changing, sharing and deleting whistles.
package protocol WhistleActions {
    /// Refuses what is sure to fail, such as an unknown genre, before anyone makes a take for nothing.
    ///
    /// A store that is merely locked or out of reach passes: the tune may not wait, and the take can be kept in a file.
    func checkBeforeRecording(_ details: WhistleDetails) throws

    /// Stores `input` as a new whistle, and tells the followers of its genre. A repeat with the same key stores nothing,
    /// and returns the same whistle. `sending` is told how many bytes have gone over a network.
    func record(_ input: AudioInput, _ details: WhistleDetails, key: IdempotencyKey?, sending: (Progress) -> Void)
        throws -> Recorded

    /// Makes a new whistle of a part of another, with its genre, comments, privacy and date. The other stays as it is.
    ///
    /// A clip of someone else's whistle is hidden while that is private and is deleted with it, as a warning says.
    func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded

    /// One of this person's own whistles whose original has this hash, if there is one.
    func ownWhistles(sha256: [UInt8]) throws -> WhistleList

    func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage

    /// Hands `body` every whistle that matches, in order and in batches, with no lock held while it runs.
    func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws

    func detail(of id: Whistle.ID) throws -> WhistleDetail

    /// Writes the part to the empty file `output`, and returns the seconds written. The original is never cut.
    func writeSound(of id: Whistle.ID, as format: ExportFormat, part: AudioPart, into output: File) throws -> Double

    /// A file without a name that holds the part, and where in that file it is.
    func soundForPlaying(_ id: Whistle.ID, part: AudioPart) throws -> (file: File, part: AudioPart)

    /// A whistle that turns public, or moves to another genre, is announced there.
    func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> WhistleList

    /// The whistles, if this person may delete them all: for asking before `delete`.
    func deletable(_ ids: [Whistle.ID]) throws -> WhistleList

    /// Deletes the whistles with their suggestions, notifications and audio.
    func delete(_ ids: [Whistle.ID]) throws -> Deleted<Whistle>

    /// Makes a link for guests; earlier ones keep working.
    func share(_ id: Whistle.ID) throws -> GuestLink

    /// Ends all of the whistle's links for guests. What they suggested stays.
    func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID>
}

/// Guessing at songs, and closing the question.
package protocol SuggestionActions {
    /// Adds a suggestion, and tells the whistle's author. A repeat with the same key returns the same suggestion.
    func suggest(_ guess: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion

    /// Adds a remark in the same way, and also tells those who took part.
    func remark(_ words: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion

    /// Marks each guess at a title as wrong, or no longer so, and returns them. A title that nobody guessed is added.
    func reject(_ rejection: RejectionChange, on id: Whistle.ID) throws -> SuggestionList

    /// The suggestion, if this person may delete it: for asking before `delete`.
    func deletable(suggestion id: Suggestion.ID) throws -> Suggestion

    /// Deletes a suggestion. A whistle that it solved stays solved, with its title.
    func delete(suggestion id: Suggestion.ID) throws -> Deleted<Suggestion>

    /// Solves one's own whistle, which teaches the store its song.
    func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle

    /// Takes the solution back.
    func reopen(_ id: Whistle.ID) throws -> Whistle
}

extension SuggestionActions {
    package func suggest(_ text: SongTitle, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try suggest(Guess(text: text, uid: nil), on: id, key: key)
    }
}

/// Naming tunes, and looking at the library that they are named from.
package protocol TuneActions {
    /// Refuses a library that holds nothing to compare with.
    func requireLibrary() throws

    /// Ranks songs for a recording, which is not stored. `sending` is told how many bytes have gone over a network.
    func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws -> Identified

    /// Ranks songs for a whistle. If it `suggests`, a confident match is added as a suggestion, unless someone has made
    /// that one already, or it would make a private whistle's solution public.
    func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified

    /// Ranks songs by the request's words alone.
    func identify(byWords request: IdentifyRequest) throws -> Identified

    /// Identifies every unsolved whistle, oldest first. One without a melody, or that cannot be read, costs only itself.
    func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws

    /// Names each tune in all of a recording, which is not stored, with at most `limit` songs for each.
    func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline

    func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline

    /// Looks for the song of a whistle that has just been stored. A quick look leaves out a very large tune library.
    func hints(for id: Whistle.ID, isQuick: Bool) throws -> Hints

    /// The melody of a whistle's opening.
    func curve(of id: Whistle.ID) throws -> PitchCurve

    /// A page of tunes; all of them without a limit.
    func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> TunePage

    func detail(ofTune id: Tune.ID) throws -> TuneDetail

    /// The whistles of the same tune, solved or not. `hearing` counts those that had never been listened to.
    func similar(to id: Whistle.ID, hearing: (Progress) -> Void) throws -> SimilarWhistles

    /// The same for a recording, which is not stored.
    func similar(to input: AudioInput, hearing: (Progress) -> Void) throws -> SimilarWhistles

    func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups

    /// A file to play, and the part of it that is wanted. A server gives at most `Song.excerptSeconds`.
    func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart)
}

extension WhistleQuery {
    /// The whistles that wait for an answer, oldest first.
    package static var unsolved: WhistleQuery {
        var query = WhistleQuery()
        query.isSolved = false
        query.order = WhistleOrder.newestFirst.reversed
        return query
    }
}

/// The genres and the people of a store.
package protocol CircleActions {
    func genres() throws -> GenreList

    /// The names alone, which unlike `genres()` counts nothing.
    func genreNames() throws -> [String]

    func addGenre(_ name: GenreName) throws -> AddedGenre

    func subscriptions() throws -> Subscriptions

    /// Follows or leaves the genres, and returns those that are followed now.
    func follow(_ change: SubscriptionChange) throws -> Subscriptions

    func people() throws -> PersonList

    func statistics() throws -> Statistics
}

extension WhistleError {
    package static func unknownGenre(_ name: GenreName, among genres: [String]) -> WhistleError {
        WhistleError(.unknownGenre, "there is no genre \(name.description.quoted)", remedy: .listGenres)
            .suggesting(name.description.nearest(among: genres))
    }
}

/// A person's notifications.
package protocol NoticeActions: Sendable {
    /// Oldest first. It marks none of them read.
    func notices(includingRead: Bool) throws -> [Notice]

    /// Marks those of the notifications read that are unread, and returns them. Of several readers, one gets each.
    func claim(_ notices: [Notice]) throws -> [Notice]

    /// Makes claimed notifications unread again, since they were never shown.
    func giveBack(_ ids: [Notice.ID]) throws

    /// Calls `look` at once and whenever there may be a new notification, and `idle` every second or so, until one of
    /// them throws. It outlasts a lock on the file, and a server that goes away for a while.
    func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never
}

extension NoticeActions {
    /// A signal can come between the last byte of a delivery and the word that it is done.
    private static var deliveryGrace: Duration { .milliseconds(100) }

    /// Claims the notifications for `show`. If that fails, or a signal ends the program first, they stay unread.
    @discardableResult
    package func deliver(_ unread: [Notice], to show: ([Notice]) throws -> Void) throws -> [Notice] {
        let pending: Mutex<[Notice]> = Mutex([])
        let giveBackPending: @Sendable () -> Void = {
            if pending.withLock({ !$0.isEmpty }) { Threads.sleep(for: Self.deliveryGrace) }
            pending.withLock { if !$0.isEmpty { try? giveBack($0.map(\.id)) } }
        }
        return try Interrupts.cleaningUp(with: giveBackPending) {
            let claimed: [Notice] = try pending.withLock { notices in
                if !unread.isEmpty { notices = try claim(unread) }
                return notices
            }
            try show(claimed)
            pending.withLock { $0 = [] }
            return claimed
        }
    }

    /// Hands `show` each unread notification, and then each new one, until it throws. `react` follows each.
    package func watch(_ show: (Notice) throws -> Void, react: (Notice) -> Void, idle: () -> Void) throws -> Never {
        // One whose claim was lost on the way to a server is still unread there, and must not be shown again.
        var shown: Set<Notice.ID> = []
        try awaitNotices {
            let unread: [Notice] = try notices(includingRead: false)
            shown.formIntersection(unread.map(\.id))
            for notice in unread {
                let isNew: Bool = !shown.contains(notice.id)
                let claimed: [Notice] = try deliver([notice]) { if isNew, !$0.isEmpty { try show(notice) } }
                guard isNew, !claimed.isEmpty else { continue }
                shown.insert(notice.id)
                react(notice)
            }
        } idle: {
            idle()
        }
    }
}

/// Someone who looks after the circle: whoever has the store's file, or on a server a member who was made a host.
package protocol Host: Sendable {
    /// Makes a link for a name that is not in the store. One for a known name would open their private whistles.
    ///
    /// On a server the link works once, and replaces one for that name that was never used.
    func invite(_ person: PersonName) throws -> Invitation

    /// Makes a link for another device of whoever is acting, which any member may do. On a server it works once.
    func inviteDevice(of person: PersonName) throws -> Invitation

    func invitees() throws -> InviteeList

    /// Ends every link of `person` at once. What they stored stays.
    func revoke(_ person: PersonName) throws -> Revoked<String>

    /// Renames a genre. If the new name is another genre's, the two become one.
    func renameGenre(_ old: GenreName, to new: GenreName) throws -> RenamedGenre

    /// Removes a genre, and moves its whistles to Unknown.
    func removeGenre(_ name: GenreName) throws -> RemovedGenre

    /// Adds the tunes in one file or archive. `charset` is that of text which declares none.
    func addTunes(in file: File, named name: FilePath, charset: Charset?) throws -> TuneReport

    func addStarterTunes() throws -> TuneReport
}
