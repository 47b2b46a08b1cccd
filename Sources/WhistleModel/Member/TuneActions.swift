import WhistleAudio
import WhistleCore
import WhistleSystem

/// Naming tunes, and looking at the library that they are named from.
package protocol TuneActions {
    /// Refuses a library that holds nothing to compare with.
    func requireLibrary() throws

    /// Ranks songs for a recording, which is not stored. `sending` is told how many bytes have gone over a network.
    func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws -> Identified

    /// Ranks songs for a whistle. If it `suggests`, a confident match is added as a suggestion, unless someone has made
    /// that one already, or it would make a private whistle's solution public.
    func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified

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

    func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups

    /// A file to play, and the part of it that is wanted. A server gives at most `Song.excerptSeconds`.
    func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart)
}

extension WhistleQuery {
    /// The whistles that wait for an answer, oldest first.
    package static var unsolved: WhistleQuery {
        var query: WhistleQuery = WhistleQuery()
        query.isSolved = false
        query.order = WhistleOrder.newestFirst.reversed
        return query
    }
}
