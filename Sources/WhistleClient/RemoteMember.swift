import WhistleAudio
import WhistleModel
import WhistleSystem

/// A member whose store is a server. Each method is a route of docs/api.md; the rules are the server's to apply.
package struct RemoteMember: Member {
    let link: ServerLink

    /// No request is made until it is needed. Without a token, one is a stranger. With a `name`, every request is
    /// refused unless the token is that person's.
    package init(of address: ServerAddress, token: String?, claiming name: PersonName?, environment: Environment) {
        link = ServerLink(to: address, token: token, claiming: name, environment: environment)
    }

    package var person: PersonName {
        get throws { try link.session().name.map(PersonName.init(stored:)) ?? .nobody }
    }

    /// Trades the token of a link that works once for a secret. The link ends when that secret is first used.
    package func join() throws -> Joined {
        try link.callUninvited(
            APIRequest("POST \(Invitation.pathPrefix)\((link.token ?? "").percentEncoded)").repeatable)
    }

    package func genres() throws -> GenreList { try link.call(APIRequest("GET /api/genres")) }

    package func genreNames() throws -> [String] { (try link.call(APIRequest("GET /api/session")) as Session).genres }

    package func addGenre(_ name: GenreName) throws -> AddedGenre {
        try link.call(APIRequest("POST /api/genres", body: NewGenre(name: name)).repeatable)
    }

    package func subscriptions() throws -> Subscriptions { try link.call(APIRequest("GET /api/subscriptions")) }

    package func follow(_ change: SubscriptionChange) throws -> Subscriptions {
        try link.call(APIRequest("PATCH /api/subscriptions", body: change).repeatable)
    }

    package func people() throws -> PersonList { try link.call(APIRequest("GET /api/people")) }

    package func statistics() throws -> Statistics { try link.call(APIRequest("GET /api/stats")) }

    package func suggest(_ guess: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try link.call(APIRequest("POST /api/whistles/\(id)/suggestions", body: guess).keyed(key))
    }

    package func remark(_ words: Guess, on id: Whistle.ID, key: IdempotencyKey?) throws -> Suggestion {
        try link.call(APIRequest("POST /api/whistles/\(id)/remarks", body: words).keyed(key))
    }

    package func reject(_ rejection: RejectionChange, on id: Whistle.ID) throws -> SuggestionList {
        try link.call(APIRequest("POST /api/whistles/\(id)/rejections", body: rejection).repeatable)
    }

    package func deletable(suggestion id: Suggestion.ID) throws -> Suggestion {
        try link.call(APIRequest("GET /api/suggestions/\(id)/deletable"))
    }

    package func delete(suggestion id: Suggestion.ID) throws -> Deleted<Suggestion> {
        try link.call(APIRequest("DELETE /api/suggestions/\(id)"))
    }

    package func solve(_ id: Whistle.ID, _ resolution: Resolution) throws -> Whistle {
        try link.call(APIRequest("PUT /api/whistles/\(id)/solution", body: resolution).slow)
    }

    package func reopen(_ id: Whistle.ID) throws -> Whistle {
        try link.call(APIRequest("DELETE /api/whistles/\(id)/solution"))
    }

    package func share(_ id: Whistle.ID) throws -> GuestLink {
        try link.call(APIRequest("POST /api/whistles/\(id)/links").repeatable)
    }

    package func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID> {
        try link.call(APIRequest("DELETE /api/whistles/\(id)/links").repeatable)
    }

    /// How long the check before a recording waits for the server.
    private static let checkTime: Duration = .seconds(2)

    package func checkBeforeRecording(_ details: WhistleDetails) throws {
        let genres: [String]
        do {
            genres = try link.session(within: Self.checkTime).genres
        } catch let error as WhistleError where [.forbidden, .missingTool].contains(error.code) {
            throw error
        } catch {
            // Even an address that seems no whistle server may be a hotel's login page, and gone in an hour.
            return
        }
        guard let name = details.genre, !genres.contains(where: { (try? GenreName($0))?.key == name.key }) else {
            return
        }
        throw WhistleError.unknownGenre(name, among: genres)
    }

    package func record(
        _ input: AudioInput, _ details: WhistleDetails, key: IdempotencyKey?, sending: (Progress) -> Void
    ) throws -> Recorded {
        let fields: QueryItems =
            details.parameters + ["source": input.source, "folder": input.folder, "recorded": input.date]
        return try upload(input, to: "POST /api/whistles", fields, key: key, sending: sending)
    }

    package func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded {
        try link.call(
            APIRequest("POST /api/whistles/\(id)/clips", body: cut).keyed(nil).slow)
    }

    package func ownWhistles(sha256: [UInt8]) throws -> WhistleList {
        try link.call(APIRequest("GET /api/recordings/\(sha256.hex)"))
    }

    /// The server cuts a long page short, so this may join several.
    package func page(of query: WhistleQuery, after cursor: String?, limit: Int) throws -> WhistlePage {
        var whistles: [Whistle] = []
        let next: String? = try forEachPage(of: query, after: cursor, limit: limit) { whistles += $0 }
        return WhistlePage(whistles: whistles, next: next)
    }

    package func forEachBatch(of query: WhistleQuery, after cursor: String?, _ body: ([Whistle]) throws -> Void) throws
    {
        _ = try forEachPage(of: query, after: cursor, limit: .max, body)
    }

    package func detail(of id: Whistle.ID) throws -> WhistleDetail {
        try link.call(APIRequest("GET /api/whistles/\(id)"))
    }

    package func writeSound(of id: Whistle.ID, as format: ExportFormat, part: AudioPart, into output: File) throws
        -> Double
    {
        let request = APIRequest(
            "GET /api/whistles/\(id)/export",
            [
                "format": format, "at": min(part.start, Limits.recordingSeconds),
                "seconds": part.length.map { min($0, Limits.recordingSeconds) },
            ])
        let head: HTTPHead = try link.download(request.slow, into: output)
        guard let seconds = head.headers[ExportFormat.durationHeader.lowercased()].flatMap(Double.init),
            seconds.isFinite
        else {
            throw link.notAWhistleServer("it sent something else than a whistle's sound")
        }
        return seconds
    }

    package func soundForPlaying(_ id: Whistle.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let file = try File.scratch()
        _ = try writeSound(of: id, as: .converted(.flac), part: part, into: file)
        return (file, .whole)
    }

    package func edit(_ ids: [Whistle.ID], _ edit: WhistleEdit) throws -> WhistleList {
        try link.call(APIRequest("POST /api/edits", body: BatchEdit(ids: ids, edit: edit)))
    }

    package func deletable(_ ids: [Whistle.ID]) throws -> WhistleList {
        try link.call(APIRequest("POST /api/deletable", body: Selection(ids: ids)).repeatable)
    }

    package func delete(_ ids: [Whistle.ID]) throws -> Deleted<Whistle> {
        try link.call(APIRequest("POST /api/deletions", body: Selection(ids: ids)).slow)
    }

    /// Sends a recording, and calls it by its own name in what goes wrong.
    func upload<Reply: Decodable>(
        _ input: AudioInput, to route: String, _ fields: QueryItems, key: IdempotencyKey? = nil,
        sending: (Progress) -> Void
    ) throws -> Reply {
        try WhistleError.about("read \(input.name)") {
            guard input.size > 0 else { throw AudioError.empty }
            guard input.size <= Limits.recordingBytes else { throw Limits.recordingTooLarge }
            try input.requireUnchanged()
            do {
                return try link.call(APIRequest(route, uploading: input, fields: fields).keyed(key), sending: sending)
            } catch let error as WhistleError {
                throw error.saying(
                    error.message.replacing("read \(AudioInput.uploadName):", with: "read \(input.name):"))
            }
        }
    }

    /// Returns the cursor after the last page.
    private func forEachPage(
        of query: WhistleQuery, after cursor: String?, limit: Int, _ body: ([Whistle]) throws -> Void
    ) throws -> String? {
        var next: String? = cursor
        var wanted: Int = limit
        repeat {
            let page: WhistlePage = try link.call(
                APIRequest("GET /api/whistles", query.parameters + ["after": next, "limit": wanted]))
            try body(page.whistles)
            wanted -= page.whistles.count
            next = page.whistles.isEmpty ? nil : page.next
        } while next != nil && wanted > 0
        return next
    }

    private struct Nothing: Decodable {}

    package func requireLibrary() throws { let _: Nothing = try link.call(APIRequest("GET /api/library")) }

    package func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws
        -> Identified
    {
        try upload(input, to: "POST /api/identify", request.parameters + ["pitches": true], sending: sending)
    }

    package func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified {
        let route: String = "\(suggests ? "POST" : "GET") /api/whistles/\(id)/identify"
        return try link.call(
            APIRequest(route, request.parameters + ["pitches": true]).repeatable.slow)
    }

    package func identify(byWords request: IdentifyRequest) throws -> Identified {
        try link.call(
            APIRequest("GET /api/identify", request.parameters + ["pitches": true]).slow)
    }

    package func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws {
        try requireLibrary()
        try forEachBatch(of: .unsolved, after: nil) { whistles in
            for id in whistles.map(\.id) {
                try report(id, Identified.attempt { try identify(id, request, suggests: suggests) })
            }
        }
    }

    package func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline {
        try upload(input, to: "POST /api/timeline", ["limit": limit], sending: sending)
    }

    package func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline {
        try link.call(APIRequest("GET /api/whistles/\(id)/timeline", ["limit": limit]).slow)
    }

    package func hints(for id: Whistle.ID, isQuick: Bool) throws -> Hints {
        try link.call(APIRequest("GET /api/whistles/\(id)/hints", ["quick": isQuick]))
    }

    package func curve(of id: Whistle.ID) throws -> PitchCurve {
        try link.call(APIRequest("GET /api/whistles/\(id)/melody"))
    }

    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> TunePage {
        let wanted: Int = limit ?? .max
        var tunes: [Tune] = []
        var next: String? = after?.description
        repeat {
            let page: TunePage = try link.call(
                APIRequest("GET /api/tunes", ["search": search?.text, "after": next, "limit": wanted - tunes.count]))
            tunes += page.tunes
            next = page.tunes.isEmpty ? nil : page.next
        } while next != nil && tunes.count < wanted
        return TunePage(tunes: tunes, next: next)
    }

    package func detail(ofTune id: Tune.ID) throws -> TuneDetail { try link.call(APIRequest("GET /api/tunes/\(id)")) }

    package func similar(to id: Whistle.ID, hearing: (Progress) -> Void) throws -> SimilarWhistles {
        try link.call(APIRequest("GET /api/whistles/\(id)/similar").slow)
    }

    package func similar(to input: AudioInput, hearing: (Progress) -> Void) throws -> SimilarWhistles {
        try upload(input, to: "POST /api/similar", [:]) { _ in }
    }

    package func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups {
        try link.call(APIRequest("GET /api/similar").slow)
    }

    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let file = try File.scratch()
        _ = try link.download(APIRequest("GET /api/songs/\(id)/audio", ["at": part.start]), into: file)
        return (file, AudioPart(start: 0, length: part.length))
    }

    /// The server sends a comment on an idle stream every ten seconds.
    private static let streamSilence: Duration = .seconds(35)
    private static let reconnectPauses: ClosedRange<Duration> = .milliseconds(250) ... .seconds(5)
    /// What a server or a proxy that is starting, or a strange network, may answer for a while.
    private static let passingFailures: [WhistleError.Code] = [.unreachable, .storeBusy, .badServer, .system]
    /// Ctrl-C waits for a claim and for giving it back, and must not wait long.
    private static let claimTime: Duration = .seconds(6)

    package func notices(includingRead: Bool) throws -> [Notice] {
        (try link.call(APIRequest("GET /api/notifications", ["all": includingRead])) as NoticeList).notifications
    }

    package func claim(_ notices: [Notice]) throws -> [Notice] {
        let request = try APIRequest(
            "POST /api/notifications/claim", body: Selection(ids: notices.map(\.id))
        ).waiting(Self.claimTime)
        do {
            return (try link.call(request) as NoticeList).notifications
        } catch let error as WhistleError where error.code == .unreachable {
            // They may be marked read by now, and it is better to show one twice than never.
            let _: NoticeList? = try? link.call(request)
            return notices
        }
    }

    package func giveBack(_ ids: [Notice.ID]) throws {
        let request = try APIRequest("POST /api/notifications/unread", body: Selection(ids: ids))
        try link.exchange(request.waiting(Self.claimTime)) { _ in }
    }

    package func awaitNotices(look: () throws -> Void, idle: () throws -> Void) throws -> Never {
        let events = APIRequest("GET /api/events").waiting(Self.streamSilence)
        var pause: Duration = Self.reconnectPauses.lowerBound
        try link.session()
        while true {
            do {
                // The stream starts with what is unread, and its events only say when to look, so none can be missed.
                try link.exchange(events) { _ in
                    try idle()
                } receive: { bytes in
                    pause = Self.reconnectPauses.lowerBound
                    let isOnlyComment: Bool = bytes.allSatisfy { ":\n".utf8.contains($0) }
                    if !isOnlyComment { try look() }
                }
            } catch {
                let cause: any Error = link.explain(error, of: events)
                guard let code = (cause as? WhistleError)?.code, Self.passingFailures.contains(code) else {
                    throw cause
                }
            }
            try idle()
            Threads.sleep(for: pause)
            pause = min(pause * 2, Self.reconnectPauses.upperBound)
        }
    }
}

/// The server refuses all of this but `inviteDevice` to a member who is not a host.
extension RemoteMember: Host {
    package func invite(_ person: PersonName) throws -> Invitation {
        try link.call(APIRequest("POST /api/invitations", body: NamedPerson(person)).repeatable)
    }

    package func inviteDevice(of person: PersonName) throws -> Invitation {
        try link.call(APIRequest("POST /api/devices").repeatable)
    }

    package func invitees() throws -> InviteeList { try link.call(APIRequest("GET /api/invitations")) }

    package func revoke(_ person: PersonName) throws -> Revoked<String> {
        try link.call(APIRequest("POST /api/revocations", body: NamedPerson(person)))
    }

    package func renameGenre(_ old: GenreName, to new: GenreName) throws -> RenamedGenre {
        try link.call(APIRequest("PATCH /api/genres/\(old.description.percentEncoded)", body: NewGenre(name: new)))
    }

    package func addTunes(in file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        var request = APIRequest(
            "POST /api/tunes", ["source": name.description, "encoding": charset?.name])
        request.http.headers["Content-Type"] = "application/octet-stream"
        request.http.body = [.file(file, size: try file.status().size)]
        return try link.call(request.repeatable.slow)
    }

    package func addStarterTunes() throws -> TuneReport {
        try link.call(APIRequest("POST /api/tunes/starter").repeatable)
    }

    package func removeGenre(_ name: GenreName) throws -> RemovedGenre {
        try link.call(APIRequest("DELETE /api/genres/\(name.description.percentEncoded)"))
    }
}
