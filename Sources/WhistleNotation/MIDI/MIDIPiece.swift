import WhistleMelody

/// Tracks that are played together.
struct MIDIPiece {
    /// Seconds in a quarter note until a file says otherwise.
    private static let defaultQuarter: Double = 0.5

    private(set) var tracks: [MIDITrack] = []
    private let tempo: TempoMap
    /// In ticks.
    private let beat: Double

    init(_ chunks: [MIDIFile.Chunk], division: MIDIFile.Division) throws(NotationError) {
        var size: WrittenSize = WrittenSize()
        for chunk in chunks {
            let track: MIDITrack = try MIDITrackReader.read(chunk)
            try size.grow(to: WrittenSize(notes: track.noteCount, signs: track.tempos.count))
            tracks.append(track)
        }
        switch division {
        case .ticksPerSecond(let ticks):
            tempo = TempoMap(secondsPerUnit: 1 / ticks)
            beat = ticks * Self.defaultQuarter
        case .ticksPerQuarter(let ticks):
            let changes: [TempoMap.Change] = tracks.lazy.flatMap(\.tempos).map {
                TempoMap.Change(position: $0.tick, secondsPerUnit: $0.microsecondsPerQuarter / 1e6 / ticks)
            }
            tempo = TempoMap(secondsPerUnit: Self.defaultQuarter / ticks, changes: changes)
            beat = ticks
        }
    }

    /// A line for each channel of each track, the likeliest melody first.
    func lines() -> [[Note]] {
        let sounds: ChannelSounds = ChannelSounds(tracks)
        let pitched: [MelodyCandidate] = candidates(playing: .pitched, sounds: sounds)
        // Some programs write a melody with the last instrument of their list, a gunshot.
        let found: [MelodyCandidate] = pitched.isEmpty ? candidates(playing: .effect, sounds: sounds) : pitched
        return MelodyCandidate.ranked(found, syllables: syllables)
    }

    private func candidates(playing sound: ChannelSounds.Sound, sounds: ChannelSounds) -> [MelodyCandidate] {
        tracks.enumerated().flatMap { index, track -> [MelodyCandidate] in
            guard !track.parts.isEmpty else { return [] }
            let name: String = track.name?.prefix(200).string ?? ""
            // The first track's name may be the title, and "The Little Drum" is no drum part.
            let namesOnePart: Bool = index > 0 || (track.parts.count == 1 && TuneTitle.isPartName(name))
            let role: PartRole = namesOnePart ? PartRole(name: name) : .unknown
            guard role != .drums else { return [] }
            return track.parts.compactMap { part in
                let notes: [WrittenNote] = part.released(beat: beat).filter {
                    sounds.sound(of: part.channel, in: track, at: $0.start) == sound
                }
                return MelodyCandidate(tempo.timed(notes), role: role)
            }
        }
    }

    /// When syllables are sung, in seconds and in order. Karaoke files have them as plain text events.
    private var syllables: [Double] {
        let isKaraoke: Bool = tracks.contains(where: \.hasKaraokeTag) && tracks.allSatisfy(\.lyricTicks.isEmpty)
        let ticks: Set<Double> = Set(
            tracks.lazy.flatMap(isKaraoke ? \.textTicks : \.lyricTicks).prefix(NotationLimit.notes.maximum))
        return ticks.sorted().map(tempo.seconds)
    }
}
