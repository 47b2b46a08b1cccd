import WhistleKit

extension Call {
    private static let mostMatches: Int = 50

    func identifyWhistle(suggesting suggests: Bool) throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        return try identify(inFull: suggests) { try $0.identify(whistle.id, $1, suggests: suggests) }
    }

    func identifyUpload() throws -> Response {
        let input: AudioInput = try upload()
        return try identify { try $0.identify(input, $1) { _ in } }
    }

    func showTimeline() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        let limit: Int = try identifyRequest().limit
        return try Response(json: decode { try $0.timeline(of: whistle.id, limit: limit) })
    }

    func showTimelineOfUpload() throws -> Response {
        let input: AudioInput = try upload()
        let limit: Int = try identifyRequest().limit
        return try Response(json: decode { try $0.timeline(of: input, limit: limit) { _ in } })
    }

    func showHints() throws -> Response {
        let isQuick: Bool = try parameters.flag("quick") == true
        return try Response(json: decode { try $0.hints(for: id(), isQuick: isQuick) })
    }

    func listSimilarToUpload() throws -> Response {
        let input: AudioInput = try upload()
        return try Response(json: decode { try $0.similar(to: input) { _ in } })
    }

    func checkLibrary() throws -> Response {
        try decode { try $0.requireLibrary() }
        return try Response(json: ["ready": true])
    }

    func listTunes() throws -> Response {
        let search: SearchWords? = try request.query["search"].map { try SearchWords($0) }
        let after: Tune.ID? = try request.query["after"].map { try Tune.ID(typed: $0) }
        return try Response(json: read { try $0.tunes(matching: search, after: after, limit: pageLimit()) })
    }

    private func identifyRequest() throws -> IdentifyRequest {
        var wish = try IdentifyRequest(parameters)
        wish.limit = min(wish.limit, Self.mostMatches)
        return wish
    }

    func identify(inFull: Bool = false, _ identify: (FileMember, IdentifyRequest) throws -> Identified) throws
        -> Response
    {
        let wish: IdentifyRequest = try identifyRequest()
        let isFull: Bool = try inFull || parameters.flag("pitches") == true
        let identified: Identified = try decode { try identify($0, wish) }
        return try isFull ? Response(json: identified) : Response(json: identified.identification)
    }

    func playSong() throws -> Response {
        let start: Double = try request.query.seconds("at", upTo: Limits.songSeconds) ?? 0
        let excerpt: SongExcerpt = try read { try $0.excerpt(ofSong: id(), from: start) }
        let interest: Conversion.Interest = try convert(excerpt.name) { _, file in try excerpt.write(into: file) }
        // What cannot be played is not counted.
        let sound: Response = try .sound(interest, seconds: excerpt.seconds, name: excerpt.name, for: request)
        try write { try $0.countAsHeard(start..<start + excerpt.seconds, of: id()) }
        return sound
    }
}
