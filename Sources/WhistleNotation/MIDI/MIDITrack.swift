import WhistleSystem

/// What one track of a MIDI file says about melody. Times are in ticks.
struct MIDITrack {
    /// The notes on one channel.
    struct Part {
        var channel: Int
        /// In order of their start. One that is never released ends at infinity.
        var notes: [WrittenNote] = []
    }

    /// A bank, a program or a tempo being selected.
    struct Choice {
        var tick: Double
        var value: Int
    }

    struct Text {
        var tick: Double
        var bytes: ArraySlice<UInt8>

        var isBlank: Bool { bytes.trimmed.isEmpty }
    }

    /// By channel, in order of time.
    typealias Choices = [Int: [Choice]]

    var name: ArraySlice<UInt8>?
    /// The first `@T` text, where karaoke files keep their title.
    var karaokeTitle: ArraySlice<UInt8>?
    var hasKaraokeTag: Bool = false
    /// The syllables that are sung, and other text.
    var lyrics: [Text] = []
    var texts: [Text] = []

    /// The notes of every channel but the tenth, which always plays drums.
    var parts: [Part] = []
    var noteCount: Int = 0
    /// In microseconds a quarter note.
    var tempos: [Choice] = []

    var banks: Choices = [:]
    var programs: Choices = [:]
    /// Channels that a Roland GS message turns over to drums, for every track.
    var drumChannels: Set<Int> = []
    var hasGSReset: Bool = false
    var hasXGReset: Bool = false

    /// Why reading stopped early.
    var fault: NotationError?
    /// Whether nothing is lost, except perhaps the event that ends the track.
    var isWhole: Bool = true

    static let drumChannel: Int = 9

    mutating func readMeta(_ kind: UInt8, _ data: ArraySlice<UInt8>, at tick: Double) {
        switch kind {
        case 0x01 where data.starts(withText: "@"):
            hasKaraokeTag = true
            if data.starts(withText: "@T") { karaokeTitle = karaokeTitle ?? data.dropFirst(2) }
        case 0x01 where texts.count < NotationLimit.notes.maximum:
            texts.append(Text(tick: tick, bytes: data))
        case 0x03 where !data.trimmed.isEmpty:
            name = name ?? data
        case 0x05 where lyrics.count < NotationLimit.notes.maximum:
            lyrics.append(Text(tick: tick, bytes: data))
        case 0x51 where data.count == 3 && tempos.count <= NotationLimit.signs.maximum:
            let microseconds: Int = data.reduce(0) { $0 << 8 | Int($1) }
            guard microseconds > 0 else { return }
            if tempos.last?.tick == tick { tempos.removeLast() }
            tempos.append(Choice(tick: tick, value: microseconds))
        default:
            break
        }
    }

    /// A system-exclusive message starts with its maker and the number of a device.
    mutating func readExclusive(_ data: ArraySlice<UInt8>) {
        let message: [UInt8] = Array(data.dropFirst(2).prefix(6))
        if data.first == 0x43 && message.starts(with: [0x4C, 0, 0, 0x7E]) { hasXGReset = true }
        guard data.first == 0x41, message.count == 6, message.starts(with: [0x42, 0x12, 0x40]) else { return }
        if message[3...4] == [0, 0x7F] { hasGSReset = true }
        let makesRhythmPart: Bool = message[3] >> 4 == 1 && message[4] == 0x15 && message[5] != 0
        guard makesRhythmPart else { return }
        // Roland counts the tenth channel first.
        let part = Int(message[3] & 0x0F)
        drumChannels.insert(part == 0 ? Self.drumChannel : part <= Self.drumChannel ? part - 1 : part)
    }
}

extension MIDITrack.Part {
    /// A note that is never released lasts until the next one starts, and the last for a beat.
    func released(beat: Double) -> [WrittenNote] {
        var notes: [WrittenNote] = notes
        var nextStart: Double?
        for index in notes.indices.reversed() {
            if index + 1 < notes.count && notes[index + 1].start > notes[index].start {
                nextStart = notes[index + 1].start
            }
            if notes[index].end == .infinity { notes[index].end = nextStart ?? notes[index].start + beat }
        }
        return notes
    }
}

extension [MIDITrack.Choice] {
    /// Real tracks choose a few times. Further choices are passed over, so that they cannot fill the memory.
    private static let limit: Int = 1_000

    mutating func choose(_ value: Int, at tick: Double) {
        if last?.tick == tick { removeLast() }
        if last?.value != value && count < Self.limit { append(MIDITrack.Choice(tick: tick, value: value)) }
    }
}

/// What kind of sound each channel makes at each moment. Any track may set a channel up for the others.
struct ChannelSounds {
    enum Sound {
        case pitched
        /// Unpitched percussion or a sound effect, chosen by its program.
        case effect
        case drums
    }

    private static let generalMIDI2Drums: Int = 120
    /// On a Roland GS instrument this bank holds the MT-32's melodic sounds instead.
    private static let yamahaDrums: Int = 127
    /// General MIDI has unpitched sounds from the woodblock on.
    private static let firstEffect: Int = 115

    private let drumChannels: Set<Int>
    private let drumBanks: Set<Int>
    private var banks: MIDITrack.Choices = [:]
    private var programs: MIDITrack.Choices = [:]

    init(_ tracks: [MIDITrack]) {
        drumChannels = Set(tracks.flatMap(\.drumChannels))
        let isRoland: Bool = tracks.contains(where: \.hasGSReset) && !tracks.contains(where: \.hasXGReset)
        drumBanks = isRoland ? [Self.generalMIDI2Drums] : [Self.generalMIDI2Drums, Self.yamahaDrums]
        for track in tracks {
            for (channel, choices) in track.banks { banks[channel, default: []] += choices }
            for (channel, choices) in track.programs { programs[channel, default: []] += choices }
        }
        banks = banks.mapValues { $0.sorted { $0.tick < $1.tick } }
        programs = programs.mapValues { $0.sorted { $0.tick < $1.tick } }
    }

    /// A track's own choices come first, since tracks that go to different ports use the same channels.
    func sound(of channel: Int, in track: MIDITrack, at tick: Double) -> Sound {
        let bank: Int = Self.value(of: track.banks[channel] ?? banks[channel] ?? [], at: tick)
        if drumChannels.contains(channel) || drumBanks.contains(bank) { return .drums }
        let program: Int = Self.value(of: track.programs[channel] ?? programs[channel] ?? [], at: tick)
        return program >= Self.firstEffect ? .effect : .pitched
    }

    private static func value(of choices: [MIDITrack.Choice], at tick: Double) -> Int {
        choices.prefix(choices.partitioningIndex { $0.tick > tick }).last?.value ?? 0
    }
}
