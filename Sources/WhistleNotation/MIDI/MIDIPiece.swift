import WhistleModel
import WhistleSystem

/// Tracks that are played together.
struct MIDIPiece {
    /// Seconds in a quarter note until a file says otherwise.
    private static let defaultQuarter: Double = 0.5

    private(set) var tracks: [MIDITrack] = []
    private let tempo: TempoMap
    /// In ticks.
    private let beat: Double

    init(_ chunks: [MIDIFile.Chunk], division: MIDIFile.Division) throws(NotationError) {
        var size = WrittenSize()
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
                TempoMap.Change(position: $0.tick, secondsPerUnit: Double($0.value) / 1e6 / ticks)
            }
            tempo = TempoMap(secondsPerUnit: Self.defaultQuarter / ticks, changes: changes)
            beat = ticks
        }
    }

    /// A line for each channel of each track, the likeliest melody first.
    func lines() -> [[Note]] {
        let sounds = ChannelSounds(tracks)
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

    /// The words of the track that has the most. `/` and `\` start a line, and `%` a chord's name.
    func words(in charset: Charset?) -> [Lyrics.Line] {
        let events: [MIDITrack.Text] = (sung.max { $0.count < $1.count } ?? []).filter { $0.bytes.first?.scalar != "%" }
        let hasSpaces: Bool = events.contains { $0.bytes.first?.scalar == " " || $0.bytes.last?.scalar == " " }
        let syllables: [Syllable] = events.map { event in
            var text: String = DecodedText(event.bytes, given: charset).utf8.prefix { $0 != 0 }.string
            if text.first == "/" || text.first == "\\" { text = "\n" + text.dropFirst() }
            if text.last == "-" { text.removeLast() } else if !hasSpaces { text = text.endingWord }
            return Syllable(text: text, position: event.tick)
        }
        return syllables.lines(seconds: tempo.seconds)
    }

    /// The syllables of each track. Karaoke files have them as plain text events.
    private var sung: [[MIDITrack.Text]] {
        let lacksLyrics: Bool = tracks.allSatisfy { $0.lyrics.allSatisfy(\.isBlank) }
        return tracks.map(lacksLyrics && tracks.contains(where: \.hasKaraokeTag) ? \.texts : \.lyrics)
    }

    /// When syllables are sung, in seconds and in order.
    private var syllables: [Double] {
        let ticks = Set<Double>(
            sung.joined().lazy.filter { !$0.isBlank }.map(\.tick).prefix(NotationLimit.notes.maximum))
        return ticks.sorted().map(tempo.seconds)
    }
}

/// One part of an arrangement, with the evidence that it carries the tune.
struct MelodyCandidate {
    /// A syllable falls on a note that starts within these seconds of it. At the edge it counts half.
    private static let syllableSlack: Double = 0.06
    /// In real karaoke files the vocal line meets 0.6 or more of the syllables, and a bass up to half, less exactly.
    private static let leastSungShare: Double = 0.45
    /// Lines this close to the best share all carry the lyrics, as the voices of a hymn do.
    private static let sungMargin: Double = 0.8

    private let line: [Note]
    private let role: PartRole
    /// The share of the part's notes that are in `line`: 1 for a single voice, a third for triads.
    private let singleness: Double

    /// Nil without notes.
    init?(_ notes: [Note], role: PartRole) {
        line = TopLine.of(notes)
        guard !line.isEmpty else { return nil }
        self.role = role
        singleness = Double(line.count) / Double(notes.count)
    }

    /// The lines, the likeliest melody first: those that carry the lyrics, and then by merit.
    static func ranked(_ candidates: [MelodyCandidate], syllables: [Double]) -> [[Note]] {
        guard candidates.count > 1 else { return candidates.map(\.line) }
        let duration: Double = candidates.compactMap(\.line.last?.end).max() ?? 1
        let shares: [Double] = candidates.map { $0.sungShare(of: syllables) }
        let least: Double = max(leastSungShare, sungMargin * (shares.max() ?? 0))
        let merits: [Double] = candidates.map { $0.merit(inPieceOf: duration) }
        return candidates.indices
            .sorted { (shares[$0] >= least ? 1 : 0, merits[$0]) > (shares[$1] >= least ? 1 : 0, merits[$1]) }
            .map { candidates[$0].line }
    }

    /// 1 when each syllable has a note and each note a syllable. A busy accompaniment meets many by chance.
    private func sungShare(of syllables: [Double]) -> Double {
        let sung: Double = line.reduce(0) { sum, note in
            let next: Int = syllables.partitioningIndex { $0 >= note.start - Self.syllableSlack }
            let miss: Double =
                next < syllables.count ? abs(syllables[next] - note.start) / Self.syllableSlack : .infinity
            return miss <= 1 ? sum + 1 - miss / 2 : sum
        }
        return sung / Double(max(syllables.count, line.count))
    }

    /// Higher for a likelier melody in a piece of `duration` seconds.
    ///
    /// Each trait of the notes runs from 0 to 1. Presence counts twice, so that a short solo does not win. A name
    /// outweighs any one trait, and height only decides between equals, such as the voices of a hymn.
    private func merit(inPieceOf duration: Double) -> Double {
        let count = Double(line.count)
        let pitch = Double(line.reduce(0) { $0 + $1.pitch }) / count
        let presence: Double = (line.reduce(0) { $0 + min($1.duration + 0.25, 1.5) } / duration / 0.6).clamped
        let register: Double = ((pitch - 43) / 17).clamped - ((pitch - 84) / 12).clamped
        let stepwise: Double = (Double(line.intervals.count { (1...2).contains(abs($0)) }) / count / 0.4).clamped
        let variety = Double(Set(line.map(\.pitch)).count - 1) / 4
        let traits: Double = 2 * presence + 1.5 * register + singleness + stepwise + variety.clamped
        let name: Double = role == .melody ? 3 : role == .accompaniment ? -2 : 0
        return traits + name + min(pitch, 84) / 24
    }
}

extension Double {
    /// The nearest value from 0 to 1.
    fileprivate var clamped: Double { Swift.min(Swift.max(self, 0), 1) }
}
