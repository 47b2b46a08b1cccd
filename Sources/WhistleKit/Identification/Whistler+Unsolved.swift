import WhistleMelody
import WhistleSystem

extension Whistler {
    /// Identifies every unsolved whistle, oldest first. One without a melody, or that cannot be read, costs only itself.
    package func identifyUnsolved(
        _ listening: Listening, limit: Int, report: (Whistle.ID, Result<Identification, WhistleError>) throws -> Void
    ) throws {
        let songbook: Songbook = try songbook()
        var query: WhistleQuery = WhistleQuery()
        (query.isSolved, query.order) = (false, WhistleOrder.newestFirst.reversed)
        try forEachBatch(of: query, after: nil) { whistles in
            try Pipeline.run(whistles) { whistle in
                (whistle.id, Result { try melody(of: whistle, listening) }.mapError(WhistleError.init))
            } consume: { batch in
                for (id, heard) in batch {
                    switch heard {
                    case .success(let melody?):
                        try report(id, .success(songbook.identify(melody, from: id, limit: limit)))
                    case .success(nil): try report(id, .failure(.noMelodyHeard))
                    case .failure(let error): try report(id, .failure(error))
                    }
                }
            }
        }
    }
}
