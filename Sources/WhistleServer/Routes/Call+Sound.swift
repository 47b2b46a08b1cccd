import WhistleAudio
import WhistleKit
import WhistleMelody
import WhistleSystem

extension Call {
    /// Enough of a tune to tell whether it is the one.
    private static let tuneSeconds: Double = 20
    private static let mostMatches: Int = 50

    /// The whistle is looked up for this visitor each time; only the conversion is shared.
    func playWhistle() throws -> Response {
        let sound: Playable = try read { try $0.playable(self.id()) }
        let id: Whistle.ID = sound.whistle.id
        // A `Playable` reads through the connection that found it, and the first one was only lent.
        let interest: Conversion.Interest = try convert(sound.contentID) {
            try $0.playable(id).writeForBrowsers(into: $1)
        }
        // Its date tells it from a whistle with the same id in a store that was served here before.
        let name: String = "whistle-\(id)-\(sound.whistle.created.secondsSince1970)"
        return try .sound(interest, seconds: sound.whistle.duration, name: name, for: request)
    }

    func playTune() throws -> Response {
        let tune: TuneDetail = try read { try $0.detail(ofTune: id()) }
        let start: Double = try request.query.seconds("at") ?? 0
        let name: String = "tune-\(tune.tune.id)-\(start)"
        let interest: Conversion.Interest = try convert(name) { me, file in
            _ = try tune.whistle(from: start, seconds: Self.tuneSeconds, as: .mp3, using: me.audio, into: file)
        }
        return try .sound(interest, seconds: Self.tuneSeconds, name: name, for: request)
    }

    /// The MP3 that is known by `key`, which `fill` writes on another thread unless it is in the cache.
    func convert(_ key: String, _ fill: @escaping @Sendable (Whistler, File) throws -> Void) throws
        -> Conversion.Interest
    {
        try site.sounds.interest(in: key, of: requester) { [store = site.store, person = visitor.person] file in
            try fill(store.apart(person), file)
        }
    }

    func identifyWhistle() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        return try identify(from: whistle.id) { try $0.melody(of: whistle, $1) }
    }

    func identifyUpload() throws -> Response {
        let input: AudioInput = try upload()
        return try identify(from: nil) { try $0.melody(in: input, $1) }
    }

    private func identify(from whistle: Whistle.ID?, hearing hear: (Whistler, Listening) throws -> Melody?) throws
        -> Response
    {
        let given: Parameters = parameters
        let listening: Listening = try Listening(at: given.seconds("at"), seconds: given.seconds("seconds"))
        let limit: Int = min(try given.count("limit") ?? Identification.defaultLimit, Self.mostMatches)
        let identification: Identification = try decode { me in
            guard let melody = try hear(me, listening) else { throw WhistleError.noMelodyHeard }
            return try me.songbook().identify(melody, from: whistle, limit: limit)
        }
        return Response(json: identification)
    }
}
