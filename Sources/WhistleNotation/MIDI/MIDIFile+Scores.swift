import WhistleMelody
import WhistleSystem

extension MIDIFile {
    /// Seconds in a quarter note until a file says otherwise.
    private static let defaultQuarter: Double = 0.5

    /// The file's piece, or its pieces where the tracks are independent. Never empty.
    func scores(name: String, charset: Charset?, isAssumed: inout Bool) throws(NotationError) -> [Score] {
        var scores: [Score] = []
        for piece in hasIndependentTracks ? tracks.map({ [$0] }) : [tracks] {
            let lines: [[Note]] = lines(of: piece)
            let title: String? = try Self.title(of: piece, charset: charset, isAssumed: &isAssumed)
            guard let score = Score(title: title ?? name, candidates: lines) else { continue }
            guard !score.isTooLong else { throw .overLimit(.duration) }
            scores.append(score)
        }
        guard !scores.isEmpty else { throw .noMelody }
        return scores
    }

    /// A line for each channel of each track, the likeliest melody first.
    private func lines(of tracks: [MIDITrack]) -> [[Note]] {
        let (tempo, beat): (TempoMap, Double) = timing(of: tracks)
        let drumChannels: Set<Int> = Set(tracks.flatMap(\.drumChannels))
        let lyricTicks: Set<Double> = Set(tracks.lazy.flatMap(\.lyricTicks).prefix(NotationLimit.notes.maximum))
        var candidates: [MelodyCandidate] = []
        for (index, track) in tracks.enumerated() where !track.parts.isEmpty {
            let name: String = track.name.map { DecodedText($0.prefix(200), given: nil).utf8.string } ?? ""
            // The first track's name may be the title, and "The Little Drum" is no drum part.
            let role: PartRole = index > 0 || TuneTitle.isPartName(name) ? PartRole(name: name) : .unknown
            guard role != .drums else { continue }
            candidates += track.parts.filter { !drumChannels.contains($0.channel) }.compactMap {
                MelodyCandidate($0, role: role, tempo: tempo, lyricTicks: lyricTicks, beat: beat)
            }
        }
        guard candidates.count > 1 else { return candidates.map(\.line) }
        let duration: Double = candidates.compactMap(\.line.last?.end).max() ?? 1
        return candidates.map { ($0.line, $0.merit(inPieceOf: duration)) }.sorted { $0.1 > $1.1 }.map(\.0)
    }

    /// The tempo map, and the ticks in a beat.
    private func timing(of tracks: [MIDITrack]) -> (TempoMap, Double) {
        switch division {
        case .ticksPerSecond(let ticks):
            return (TempoMap(secondsPerUnit: 1 / ticks), ticks * Self.defaultQuarter)
        case .ticksPerQuarter(let ticks):
            let changes: [TempoMap.Change] = tracks.lazy.flatMap(\.tempos).map {
                TempoMap.Change(position: $0.tick, secondsPerUnit: $0.microsecondsPerQuarter / 1e6 / ticks)
            }
            return (TempoMap(secondsPerUnit: Self.defaultQuarter / ticks, changes: changes), ticks)
        }
    }

    /// The karaoke title or the name of the first track. Later tracks are named for their instruments.
    private static func title(of tracks: [MIDITrack], charset: Charset?, isAssumed: inout Bool) throws(NotationError)
        -> String?
    {
        for case let bytes? in [tracks.lazy.compactMap(\.karaokeTitle).first, tracks.first?.name] {
            guard bytes.count <= TuneTitle.byteLimit else { throw .overLimit(.titleLength) }
            let text: DecodedText = DecodedText(bytes, given: charset)
            let title: String = text.utf8.prefix { $0 != 0 }.string.singleSpaced
            guard !TuneTitle.isTooLong(title) else { throw .overLimit(.titleLength) }
            if !TuneTitle.isPlaceholder(title) && !TuneTitle.isPartName(title) && !TuneTitle.isRemark(title) {
                isAssumed = isAssumed || text.isAssumed
                return title
            }
        }
        return nil
    }
}
