import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleSystem

extension RemoteMember {
    private struct Nothing: Decodable {}

    /// The failures that are one whistle's own.
    private static let whistleFaults: [WhistleError.Code] = [
        .noMelody, .badFile, .missingTool, .storeDamaged, .notFound,
    ]

    package func requireLibrary() throws { let _: Nothing = try link.call(APIRequest("GET /api/library")) }

    package func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws
        -> Identified
    {
        try upload(input, to: "POST /api/identify", request.parameters + ["pitches": true], sending: sending)
    }

    package func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified {
        let route: String = "\(suggests ? "POST" : "GET") /api/whistles/\(id)/identify"
        return try link.call(
            APIRequest(route, request.parameters + ["pitches": true]).repeatable.waiting(APIRequest.decodingTime))
    }

    package func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws {
        try requireLibrary()
        try forEachBatch(of: .unsolved, after: nil) { whistles in
            for id in whistles.map(\.id) {
                let outcome: Result<Identified, WhistleError> = Result { try identify(id, request, suggests: suggests) }
                    .mapError(WhistleError.init)
                if case .failure(let error) = outcome, !Self.whistleFaults.contains(error.code) { throw error }
                try report(id, outcome)
            }
        }
    }

    package func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline {
        try upload(input, to: "POST /api/timeline", ["limit": limit], sending: sending)
    }

    package func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline {
        try link.call(APIRequest("GET /api/whistles/\(id)/timeline", ["limit": limit]).waiting(APIRequest.decodingTime))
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
        try link.call(APIRequest("GET /api/whistles/\(id)/similar").waiting(APIRequest.decodingTime))
    }

    package func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups {
        try link.call(APIRequest("GET /api/similar").waiting(APIRequest.decodingTime))
    }

    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let file: File = try File.scratch()
        _ = try link.download(APIRequest("GET /api/songs/\(id)/audio", ["at": part.start]), into: file)
        return (file, AudioPart(start: 0, length: part.length))
    }
}
