import WhistleEngine
import WhistleModel

/// Neighbouring phrases of a recording that seem to be of one tune.
private struct Stretch {
    /// A phrase may be of its neighbour's tune if that is among so many of its own matches.
    static let comparedMatches: Int = 3
    /// Seconds of pause or talk after which even the same tune is a new passage.
    private static let longestPause: Double = 30
    /// Seconds. A shorter pause is a breath, after which a tune is taken to go on unless another is recognised.
    private static let breath: Double = 0.6
    /// A first match this strong is more than chance, though it may not be confident.
    private static let recognisedStrength: Float = 0.2

    var seconds: Range<Double>
    /// What its most telling phrase may be.
    var opinion: Opinion

    private var strength: Float { opinion.candidates.first?.strength ?? 0 }
    private var isRecognised: Bool { opinion.isConfident || strength >= Self.recognisedStrength }

    func continues(_ earlier: Stretch) -> Bool {
        let pause: Double = seconds.lowerBound - earlier.seconds.upperBound
        guard pause <= Self.longestPause else { return false }
        let weaker: Stretch = strength < earlier.strength ? self : earlier
        let stronger: Stretch = strength < earlier.strength ? earlier : self
        guard let tune = stronger.opinion.candidates.first else { return pause < Self.breath }
        let place: Int? = weaker.opinion.candidates.prefix(Self.comparedMatches).firstIndex {
            $0.isSameSong(as: tune) || $0.match.sharesEntry(with: tune.match)
        }
        return place == 0 || !weaker.isRecognised && (place != nil || pause < Self.breath)
    }

    mutating func take(_ later: Stretch) {
        seconds = seconds.lowerBound..<later.seconds.upperBound
        guard later.strength > strength else { return }
        opinion = later.opinion
    }
}

extension Songbook {
    /// Names each tune in all of a recording's melody. The whistle that it came from, if any, is never among them.
    func timeline(of melody: Melody, from whistle: Whistle.ID?, limit: Int) throws -> Timeline {
        func opinion(on seconds: Range<Double>) throws -> Opinion {
            try self.opinion(on: melody.part(seconds), from: whistle, limit: max(limit, Stretch.comparedMatches))
        }
        var stretches: [Stretch] = []
        for phrase in melody.phrases {
            var stretch = Stretch(seconds: phrase, opinion: try opinion(on: phrase))
            while var earlier = stretches.last, stretch.continues(earlier) {
                earlier.take(stretch)
                stretch = earlier
                stretches.removeLast()
            }
            stretches.append(stretch)
        }
        return Timeline(
            passages: try stretches.map { stretch in
                // Several phrases say more together, unless one of them was sung badly.
                let whole: Opinion = stretch.opinion.isConfident ? stretch.opinion : try opinion(on: stretch.seconds)
                return Timeline.Passage(seconds: stretch.seconds, identification: whole.prefix(limit).identification)
            })
    }
}

extension Match {
    /// Whether the two come from one entry, which is all that tells that two called "Reel" are one tune.
    fileprivate func sharesEntry(with other: Match) -> Bool {
        ([self] + (others ?? [])).contains { own in
            own.tuneID == other.tuneID && own.whistleID == other.whistleID && own.songID == other.songID
        }
    }
}
