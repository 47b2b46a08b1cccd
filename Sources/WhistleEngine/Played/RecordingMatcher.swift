import CEngine
import WhistleModel
import WhistleSignal
import WhistleSystem

/// Recognises a song's own recording when it is played aloud, through a room and under talk.
struct RecordingMatcher: Matcher {
    /// A match is judged by its lead over the other songs. With fewer than this, decoys of the query are tried too.
    private static let fewestRivals: Int = 24
    private static let mostProposals: Int = 16
    private static let songsPerCore: Int = 128
    private static let placesPerSong: Int = 3
    /// A shorter clip is not tried, and only so many clips of a longer query are.
    private static let shortestSeconds: Double = 2.5
    private static let mostClips: Int = 3

    private var found: [Evidence] = []

    init?(for query: Query, in library: any Library) throws {
        guard let sound = query.played, !library.songs.isEmpty else { return nil }
        // The music may start late, so a later clip is tried if the earlier fit nothing clearly.
        for start in stride(from: 0, to: sound.seconds - Self.shortestSeconds, by: PlayedClip.seconds).prefix(
            Self.mostClips)
        {
            let best: Float = found.first?.strength ?? -.infinity
            guard best < tuned.played.clearFit else { break }
            let steps: [[Float]] = sound.part(start..<start + PlayedClip.seconds).balanced
            // Most records are played at their true speed, which takes a seventh of the counting.
            var all: [Evidence] = try Self.evidence(of: PlayedClip(steps, speeds: [0]), from: start, in: library)
            if !all.contains(where: { $0.strength >= tuned.played.unmistakableFit }) {
                all = try Self.evidence(of: PlayedClip(steps), from: start, in: library)
            }
            for number in 0..<(Self.fewestRivals - 1) / max(1, all.count) where !all.isEmpty {
                all += try Self.evidence(of: .decoy(of: steps, number: number), from: start, in: library, isDecoy: true)
            }
            all.sort { $0.strength > $1.strength }
            if all.first?.strength ?? -.infinity > best { found = Array(all.prefix(Self.mostProposals)) }
        }
    }

    var proposals: [Item] { found.compactMap(\.item) }

    /// It has been over every song, and one that it did not propose fits no better than chance.
    func evidence(on items: [Item]) -> [Evidence] { found }

    private static func evidence(
        of clip: PlayedClip, from start: Double, in library: any Library, isDecoy: Bool = false
    ) throws
        -> [Evidence]
    {
        let rough: [(song: Song.ID, places: [PlayedClip.Place])] = try library.songs.scanning(sharedFrom: songsPerCore)
        {
            songs in
            // The library lends to one core at a time, so the counting is done on copies.
            var read: [(song: Song.ID, peaks: [UInt8])] = []
            try library.readFingerprints(of: songs) { read.append(($0, Array($1))) }
            var rows: [UInt8] = []
            return read.map { song, peaks in
                (song, peaks.withUnsafeBytes { Array(clip.roughPlaces(in: $0, using: &rows).prefix(placesPerSong)) })
            }
        }
        let finalists = Dictionary(
            uniqueKeysWithValues: rough.sorted { $0.places[0].fit > $1.places[0].fit }.prefix(tuned.played.finalists)
                .map { ($0, $1) })
        var fits: [(song: Song.ID, place: PlayedClip.Place, spread: Float, evenness: Float, passage: PlayedPassage)] =
            []
        try library.readFingerprints(of: finalists.keys.sorted()[...]) { song, peaks in
            guard let place = clip.bestPlace(near: finalists[song] ?? [], in: peaks) else { return }
            fits.append(
                (
                    song, place, clip.spread(over: peaks), clip.evenness(at: place, in: peaks),
                    PlayedPassage(of: peaks, from: place.step)
                ))
        }
        let usual: Float = fits.map(\.spread).median ?? 0
        return fits.map { fit in
            let own: Float = min(fit.spread, tuned.played.widestSpread * usual)
            let deviations: Float = fit.place.fit / max(1, (own + usual) / 2)
            var evidence = Evidence(
                item: isDecoy ? nil : .song(fit.song), matcher: "recordings", kind: "recording", clue: .recording,
                strength: Float.log(max(1, deviations)))
            evidence.overField = [
                "evenness": fit.evenness, "rough": Float.log(max(1, finalists[fit.song]?[0].fit ?? 1)),
            ]
            evidence.absolute = ["trueSpeed": abs(fit.place.speed) <= 1 ? 1 : 0]
            evidence.at = max(0, Double(fit.place.step) * SongMap.secondsPerStep - start)
            // A chance fit may fall where two songs have only their backing, which makes them no copies.
            if evidence.strength >= tuned.played.copyFit { evidence.passage = .played(fit.passage) }
            return evidence
        }
    }
}

/// A song's peaks where a clip fitted it. Copies of a recording share many of them.
struct PlayedPassage: Sendable {
    private static let steps: Int = 80

    private let peaks: [UInt8]

    init(of peaks: UnsafeRawBufferPointer, from step: Int) {
        self.peaks = Array(
            peaks.dropFirst(max(0, step) * whistle_peaks_per_step).prefix(Self.steps * whistle_peaks_per_step))
    }

    func isCopy(of other: PlayedPassage) -> Bool {
        let shared: Int = peaks.indices.count { place in
            let step: Int = place - place % whistle_peaks_per_step
            return other.peaks.dropFirst(step).prefix(whistle_peaks_per_step).contains(peaks[place])
        }
        return shared > 0 && Float(shared) >= tuned.played.copyLikeness * Float(peaks.count)
    }
}
