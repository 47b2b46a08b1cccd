import WhistleModel

extension Engine {
    /// Names each tune in all of a recording, with at most `limit` matches for each.
    package func timeline(of query: Query, limit: Int) throws -> Timeline {
        let records: [Timeline.Passage] = try records(in: query, limit: limit)
        let phrases: [Range<Double>] = (query.melody?.phrases ?? []).filter { phrase in
            !records.contains { phrase.overlaps($0.start..<$0.end) }
        }
        let tunes: [Timeline.Passage] = try tunes(in: phrases, of: query, limit: limit)
        return Timeline(passages: (records + tunes).sorted { $0.start < $1.start })
    }

    /// The played records that are sure, each from its first such clip to its last.
    private func records(in query: Query, limit: Int) throws -> [Timeline.Passage] {
        guard let sound = query.played else { return [] }
        var stretches: [Stretch] = []
        for start in stride(from: 0, to: sound.seconds, by: PlayedClip.seconds) {
            var clip = Query(melody: nil)
            clip.played = sound.part(start..<start + PlayedClip.seconds)
            let latest = Stretch(
                seconds: start..<min(sound.seconds, start + PlayedClip.seconds), found: try identify(clip, limit: limit)
            )
            guard let answer = latest.found.answer else { continue }
            if let earlier = stretches.last, latest.continues(earlier),
                earlier.found.answer?.sharesItem(with: answer) == true
            {
                stretches[stretches.count - 1] = Stretch(
                    seconds: earlier.seconds.lowerBound..<latest.seconds.upperBound, found: earlier.found)
            } else {
                stretches.append(latest)
            }
        }
        return stretches.map { Timeline.Passage(seconds: $0.seconds, identification: $0.found) }
    }

    private func tunes(in phrases: [Range<Double>], of query: Query, limit: Int) throws -> [Timeline.Passage] {
        func stretch(_ seconds: Range<Double>) throws -> Stretch {
            let part = Query(melody: query.melody?.part(seconds), from: query.origin)
            return Stretch(seconds: seconds, found: try identify(part, limit: max(limit, Stretch.comparedMatches)))
        }
        var stretches: [Stretch] = []
        for phrase in phrases {
            var latest: Stretch = try stretch(phrase)
            while let earlier = stretches.last, latest.continues(earlier) {
                latest = earlier.joined(with: latest)
                stretches.removeLast()
            }
            stretches.append(latest)
        }
        return try stretches.map { joined in
            // Several phrases say more together, unless one of them was sung badly.
            let found: Identification = joined.found.isConfident ? joined.found : try stretch(joined.seconds).found
            let shown = Identification(isConfident: found.isConfident, matches: Array(found.matches.prefix(limit)))
            return Timeline.Passage(seconds: joined.seconds, identification: shown)
        }
    }
}

/// Neighbouring phrases of a recording that seem to be of one tune.
private struct Stretch {
    /// A phrase may be of its neighbour's tune if that is among so many of its own matches.
    static let comparedMatches: Int = 3

    let seconds: Range<Double>
    /// What its most telling phrase may be.
    let found: Identification

    private var score: Double { found.matches.first?.score ?? 0 }

    func continues(_ earlier: Stretch) -> Bool {
        let pause: Double = seconds.lowerBound - earlier.seconds.upperBound
        guard pause <= tuned.timeline.longestPause else { return false }
        let isBreath: Bool = pause < tuned.timeline.breath
        let weaker: Stretch = score < earlier.score ? self : earlier
        let stronger: Stretch = score < earlier.score ? earlier : self
        guard let tune = stronger.found.matches.first else { return isBreath }
        let place: Int? = weaker.found.matches.prefix(Self.comparedMatches).firstIndex(where: tune.sharesItem)
        let isUnrecognised: Bool = weaker.score < tuned.timeline.recognisedScore
        return place == 0 || isUnrecognised && (place != nil || isBreath)
    }

    func joined(with later: Stretch) -> Stretch {
        Stretch(
            seconds: seconds.lowerBound..<later.seconds.upperBound, found: later.score > score ? later.found : found)
    }
}

extension Match {
    /// Whether one item is in both answers, which is all that tells that two called "Reel" are one tune.
    fileprivate func sharesItem(with other: Match) -> Bool {
        !Set(([self] + others).map(\.item)).isDisjoint(with: ([other] + other.others).map(\.item))
    }
}
