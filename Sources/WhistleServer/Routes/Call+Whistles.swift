import WhistleKit

extension Call {
    func listWhistles() throws -> Response {
        let given: Parameters = request.query
        let query: WhistleQuery = try WhistleQuery(given, for: visitor.person)
        let limit: Int = min(try given.count("limit") ?? Whistler.pageSize, site.limits.pageSize)
        let page: WhistlePage = try read { try $0.page(of: query, after: given["after"], limit: limit) }
        guard try given.flag("waveforms") == true else { return Response(json: page) }
        let whistles: [JSON] = try read { me in
            try page.whistles.map { $0.json.adding(["waveform": try me.waveform(of: $0).map(Int.init)]) }
        }
        return Response(json: JSON.object(["whistles": whistles, "next": page.next]))
    }

    func showWhistle() throws -> Response {
        let detail: WhistleDetail = try read { try $0.detail(of: id()) }
        return Response(json: detail.json.adding(["waveform": detail.waveform.map(Int.init)]))
    }

    func addWhistle() throws -> Response {
        let given: Parameters = parameters
        let known: [String] = ["genre", "comments", "private", "source", "recorded"]
        if let name = given.pairs.map(\.name).first(where: { !known.contains($0) }) {
            throw WhistleError.usage("there is no field \(name.quoted) here, only \(known.listed())")
        }
        // Here alone an empty value is not taken for an absent one: `?private` must not publish.
        guard !given.pairs.contains(where: { $0 == ("private", "") }) else {
            throw WhistleError.usage("private must be true or false")
        }
        let details: WhistleDetails = WhistleDetails(
            genre: try given["genre"].map { try GenreName($0) },
            comments: try given["comments"].map { try Comments($0) },
            isPrivate: try given.flag("private") ?? false)
        let input: AudioInput = try upload()
        try read { try $0.check(details) }
        let recording: Recording = try decode { try $0.examine(input) }
        let recorded: Recorded = try writeAtLength { me in
            let recorded: Recorded = try me.save(recording, details)
            me.learnMelody(of: recorded.whistle)
            return recorded
        }
        return Response(.created, json: recorded.whistle.json.adding(["warnings": recorded.warnings]))
    }

    func editWhistle() throws -> Response {
        let body: JSON = try object(with: ["genre", "comments", "recorded", "private", "ifVersion"])
        var edit: WhistleEdit = WhistleEdit()
        edit.genre = try body.optional("genre").map { try GenreName($0) }
        edit.comments = try body.optional("comments").map { try Comments($0) }
        edit.recorded = try body.optional("recorded").map { try TypedDate($0).first }
        edit.isPrivate = try body.optional("private")
        edit.expectedVersion = try body.optional("ifVersion")
        return Response(json: try write { try $0.edit([id()], edit) }.first)
    }

    func deleteWhistle() throws -> Response {
        Response(json: JSON.object(["deleted": try writeAtLength { try $0.delete([id()]) }]))
    }
}

extension WhistleQuery {
    /// The filters and order of `whistle list`, under the same names.
    fileprivate init(_ given: Parameters, for viewer: PersonName) throws {
        self.init()
        genres = try given.all("genre").map { try GenreName($0) }
        isSolved = try given.flag("solved")
        authors = try given.all("author").map { try PersonName($0) } + (given.flag("mine") == true ? [viewer] : [])
        search = try given["search"].map { try SearchWords($0) }
        since = try given["since"].map { try TypedDate($0) }
        until = try given["until"].map { try TypedDate($0) }
        recordedSince = try given["recordedSince"].map { try TypedDate($0) }
        recordedUntil = try given["recordedUntil"].map { try TypedDate($0) }
        order = try given["sort"].map { try WhistleOrder($0) } ?? order
        if try given.flag("reverse") == true { order = order.reversed }
    }
}
