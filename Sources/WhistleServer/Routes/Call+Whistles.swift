import WhistleKit

extension Call {
    private static let uploadFields: [String] = ["genre", "comments", "private", "source", "folder", "recorded"]

    func listWhistles() throws -> Response {
        // A form sends its empty fields too, and they mean no filter.
        let given: Parameters = Parameters(pairs: request.query.pairs.filter { !$0.value.isEmpty })
        let query: WhistleQuery = try WhistleQuery(given)
        let page: WhistlePage = try read { try $0.page(of: query, after: given["after"], limit: pageLimit()) }
        guard try given.flag("waveforms") == true else {
            return Response(type: Response.jsonType, body: .bytes(try site.pages.jsonLine(of: page)))
        }
        let whistles: [JSONObject] = try read { me in
            try page.whistles.map { $0.adding(["waveform": try me.waveform(of: $0)]) }
        }
        return try Response(json: ["whistles": whistles, "next": page.next] as JSONObject)
    }

    func showWhistle() throws -> Response { try Response(json: read { try $0.detail(of: id()) }) }

    func findRecording() throws -> Response {
        guard let sha256 = [UInt8](hex: argument) else { throw Refusal.noSuchAddress }
        return try Response(json: read { try $0.ownWhistles(sha256: sha256) })
    }

    /// The two halves of `Member.record`, each in its turn.
    func addWhistle() throws -> Response {
        if let name = parameters.pairs.map(\.name).first(where: { !Self.uploadFields.contains($0) }) {
            throw WhistleError.usage("there is no field \(name.quoted) here, only \(Self.uploadFields.listed())")
        }
        let details: WhistleDetails = try WhistleDetails(parameters)
        let key: IdempotencyKey? = try idempotencyKey
        var input: AudioInput = try upload()
        input.folder = parameters["folder"]
        try read { try $0.check(details) }
        let recording: Recording = try decode { try $0.examine(input) }
        let recorded: Recorded = try writeAtLength { me in
            let recorded: Recorded = try me.save(recording, details, key: key)
            me.learnMelody(of: recorded.whistle.id)
            return recorded
        }
        return try Response(.created, json: recorded)
    }

    func clipWhistle() throws -> Response {
        let cut: Cut = try body()
        let recording: Recording = try decode { try $0.examine(id(), cut) }
        return try Response(
            .created, json: writeAtLength { try $0.save(recording, clippedFrom: id(), key: idempotencyKey) })
    }

    func editWhistle() throws -> Response {
        let edit: WhistleEdit = try body()
        return try Response(json: write { try $0.edit([id()], edit) }.whistles.first)
    }

    func editWhistles() throws -> Response {
        let batch: BatchEdit = try body()
        return try Response(json: write { try $0.edit(batch.ids, batch.edit.body) })
    }

    func deleteWhistle() throws -> Response { try Response(json: writeAtLength { try $0.delete([id()]) }) }

    func deleteWhistles() throws -> Response {
        let selection: Selection<Whistle> = try body()
        return try Response(json: writeAtLength { try $0.delete(selection.ids) })
    }

    func showDeletableWhistles() throws -> Response {
        let selection: Selection<Whistle> = try body()
        return try Response(json: read { try $0.deletable(selection.ids) })
    }
}
