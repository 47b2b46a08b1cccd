/// How one hum fits one place in a song, by both stages of the search.
struct SongFit {
    /// What the first stage's fit adds to the second's score, and what the song's chance level takes from it.
    private static let sweepWeight: Float = 6.6
    private static let chanceWeight: Float = 14

    /// The logarithm of the odds that this is the song, but for a constant that depends on the hum.
    let score: Float
    /// Seconds into the song at which the hum starts.
    let start: Double
    /// The pitch classes by which the song is above the hum.
    let key: Int
    let accompaniment: Accompaniment

    init(_ warp: Warp, at place: Sweep.Place, chance: Float) {
        score = warp.score(atTempo: place.tempo) + Self.sweepWeight * place.promise - Self.chanceWeight * chance
        start = warp.start
        key = warp.points[warp.points.count / 2].key
        accompaniment = Accompaniment(along: warp)
    }
}
