import WhistleAudio
import WhistleKit
import WhistleSystem

extension Call {
    /// Enough of a tune to tell whether it is the one.
    private static let tuneSeconds: Double = 20

    /// The whistle is looked up for this visitor each time; only the conversion is shared.
    func playWhistle() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        let interest: Conversion.Interest = try convert(read { try $0.contentID(of: whistle.id) }) {
            try $0.writeSoundForBrowsers(of: whistle.id, into: $1)
        }
        // Its date tells it from a whistle with the same id in a store that was served here before.
        let name: String = "whistle-\(whistle.id)-\(whistle.created.secondsSince1970)"
        return try .sound(interest, seconds: whistle.duration, name: name, for: request)
    }

    /// The sound in any format. The original's tags can hold a place, so that is for its author alone.
    func exportWhistle() throws -> Response {
        let whistle: Whistle = try read { try $0.whistle(id()) }
        let format: ExportFormat = try request.query.checked("format") ?? .converted(.wav)
        let part: AudioPart = try AudioPart(
            start: request.query.seconds("at") ?? 0, length: request.query.seconds("seconds"))
        guard format != .original || visitor.person.isNamed(whistle.author) else {
            throw WhistleError(
                .forbidden,
                "a server gives the original of whistle \(whistle.id) only to its author, \(whistle.author)",
                remedy: "Its tags can hold a place. Choose another format, such as flac.")
        }
        let file: File = try File.scratch()
        let seconds: Double = try decode { try $0.writeSound(of: whistle.id, as: format, part: part, into: file) }
        return Response(type: format.mediaType, body: .file(file, 0..<(try file.status().size)))
            .with([ExportFormat.durationHeader: seconds.description])
    }

    func playTune() throws -> Response {
        let tune: TuneDetail = try read { try $0.detail(ofTune: id()) }
        let start: Double = try request.query.seconds("at") ?? 0
        let name: String = "tune-\(tune.tune.id)-\(start)"
        let interest: Conversion.Interest = try convert(name) { [audio = site.store.audio] _, file in
            _ = try tune.whistle(from: start, seconds: Self.tuneSeconds, as: .mp3, using: audio, into: file)
        }
        return try .sound(interest, seconds: Self.tuneSeconds, name: name, for: request)
    }

    /// The MP3 that is known by `key`, which `fill` writes on another thread unless it is in the cache.
    func convert(_ key: String, _ fill: @escaping @Sendable (FileMember, File) throws -> Void) throws
        -> Conversion.Interest
    {
        try site.sounds.interest(in: key, of: requester) { [store = site.store, person = visitor.person] file in
            try fill(store.apart(person), file)
        }
    }
}
