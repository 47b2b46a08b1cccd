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
