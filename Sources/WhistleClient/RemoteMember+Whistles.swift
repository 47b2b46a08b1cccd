import WhistleAudio
import WhistleCore
import WhistleHTTP
import WhistleModel
import WhistleSystem

extension RemoteMember {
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
        let fields: Parameters =
            details.parameters + ["source": input.source, "folder": input.folder, "recorded": input.date]
        return try upload(input, to: "POST /api/whistles", fields, key: key, sending: sending)
    }

    package func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded {
        try link.call(
            APIRequest("POST /api/whistles/\(id)/clips", body: cut).keyed(nil).waiting(APIRequest.decodingTime))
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
        let request: APIRequest = APIRequest(
            "GET /api/whistles/\(id)/export",
            [
                "format": format, "at": min(part.start, Limits.recordingSeconds),
                "seconds": part.length.map { min($0, Limits.recordingSeconds) },
            ])
        let head: HTTPHead = try link.download(request.waiting(APIRequest.decodingTime), into: output)
        guard let seconds = head.headers[ExportFormat.durationHeader.lowercased()].flatMap(Double.init),
            seconds.isFinite
        else {
            throw link.notAWhistleServer("it sent something else than a whistle's sound")
        }
        return seconds
    }

    package func soundForPlaying(_ id: Whistle.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let file: File = try File.scratch()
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
        try link.call(APIRequest("POST /api/deletions", body: Selection(ids: ids)).waiting(APIRequest.decodingTime))
    }

    /// Sends a recording, and calls it by its own name in what goes wrong.
    func upload<Reply: Decodable>(
        _ input: AudioInput, to route: String, _ fields: Parameters, key: IdempotencyKey? = nil,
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
}
