import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleSystem

extension FileMember {
    /// Less than this is a click, whose length a list shows as 0.
    private static let shortestClip: Double = 0.01

    package func clip(_ id: Whistle.ID, _ cut: Cut) throws -> Recorded {
        try save(examine(id, cut), clippedFrom: id, key: nil)
    }

    /// The slow half of `clip`: cuts the part out as FLAC, which loses nothing and leaves the original's tags behind.
    package func examine(_ id: Whistle.ID, _ cut: Cut) throws -> Recording {
        let original: WhistleDetail = try detail(of: id)
        let sound: File = try File.scratch()
        let seconds: Double = try WhistleError.about("clip whistle \(id)") {
            try file.audio.convert(file.scratchCopy(of: audio(of: id)), part: cut.part, to: .flac, into: sound)
        }
        guard seconds >= Self.shortestClip else { throw WhistleError.usage("that part is too short to hold a sound") }
        var input: AudioInput = try AudioInput(
            file: sound, name: "the clip", source: original.whistle.source, date: original.whistle.recorded)
        input.folder = original.folder
        return try examine(input)
    }

    /// The other half. It looks at the original again, which may have turned private meanwhile.
    package func save(_ recording: Recording, clippedFrom id: Whistle.ID, key: IdempotencyKey?) throws -> Recorded {
        let original: Whistle = try whistle(id)
        let details: WhistleDetails = try WhistleDetails(
            genre: GenreName(original.genre), comments: Comments(original.comments), isPrivate: original.isPrivate)
        return try save(recording, details, key: key)
    }
}
