/// A song that has been through both stages.
struct Finalist {
    /// A part of the query that a song lacks counts as this far below chance, and no further.
    private static let worstPart: Float = -3
    /// What two parts in a row earn for being in one key, give or take about a semitone.
    private static let sameKeyBonus: Float = 2
    private static let sameKeyClasses: Int = 3

    /// Nil when it was a decoy that was tried on the song.
    let id: Int64?
    /// As in `SongSearch.Subject`.
    let work: String
    let version: String
    /// For each part of the query, how it fits each of its places.
    let fits: [[SongFit]]

    /// How far the song is above chance on the whole query, given the level of chance for each part.
    ///
    /// Chance fits to different parts add up as noise does, with the square root of their number.
    func score(above chance: [Float]) -> Float {
        var chains: [(key: Int, sum: Float)] = []
        var best: Float = 0
        for (fits, chance) in zip(fits, chance) {
            chains = fits.map { fit in
                let inKey: [Float] = chains.filter { Chromagram.distance($0.key, fit.key) <= Self.sameKeyClasses }
                    .map { $0.sum + Self.sameKeyBonus }
                return (fit.key, inKey.reduce(best, max) + fit.score - chance)
            }
            // The only part is not held up, so that the weakest songs stay in order.
            let without: Float = best + (self.fits.count > 1 ? Self.worstPart : -.greatestFiniteMagnitude)
            best = chains.map(\.sum).reduce(without, max)
        }
        return best / Float(fits.count).squareRoot()
    }

    /// Seconds into the song at which the query starts, judged by the part that is furthest above chance.
    func start(of hums: [Hum], chance: [Float]) -> Double {
        let starts: [(seconds: Double, score: Float)] = fits.indices.flatMap { part in
            fits[part].map { ($0.start - hums[part].start, $0.score - chance[part]) }
        }
        return max(0, starts.max { $0.score < $1.score }?.seconds ?? 0)
    }

    /// Whether `fits` of the same query are to a copy of this recording.
    func isCopy(of others: [[SongFit]]) -> Bool {
        zip(fits, others).contains { own, theirs in
            own.contains { fit in theirs.contains { fit.accompaniment.isSame(as: $0.accompaniment) } }
        }
    }
}

extension Finalist {
    init(decoy number: Int, fits: [[SongFit]]) {
        self.init(id: nil, work: "decoy \(number)", version: "decoy \(number)", fits: fits)
    }
}
