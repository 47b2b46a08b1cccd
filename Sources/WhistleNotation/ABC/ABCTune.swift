/// One tune as it is written, gathered line by line: its header, and the music of each voice.
struct ABCTune {
    private(set) var header: ABCHeader
    /// In the order in which they are first named.
    private(set) var voices: [Voice] = []
    /// Whether the `K:` line that ends the header has come.
    private(set) var hasKeyField: Bool = false

    /// What a voice starts with.
    private var defaults: VoiceSettings = VoiceSettings()
    /// The voice that music and fields go to. Until there is one, fields hold for every voice.
    private var current: Int?
    /// The latest `P:` label in the music.
    private var part: PartLabel?
    private var size: WrittenSize = WrittenSize()

    init(header: ABCHeader) {
        self.header = header
    }

    var hasMusic: Bool { size.notes > 0 }

    mutating func read(_ line: ABCLine) throws(NotationError) {
        switch line {
        case .field(let name, let value) where hasKeyField: try readBodyField(name, value)
        case .field(let name, let value): try readHeaderField(name, value)
        case .text(let text) where hasKeyField: try readMusic(text)
        default: break
        }
    }

    private mutating func readHeaderField(_ name: Unicode.Scalar, _ value: ArraySlice<UInt8>) throws(NotationError) {
        try header.read(name, value)
        switch name {
        case "V", "I":
            try readBodyField(name, value)
        case "K":
            hasKeyField = true
            current = nil
            changeSettings { [header] settings in
                settings.unit = header.unit
                settings.meter = header.meter
                settings.accidentalReach = header.accidentalReach
            }
            try readBodyField(name, value)
        default:
            break
        }
    }

    private mutating func readBodyField(_ name: Unicode.Scalar, _ value: ArraySlice<UInt8>) throws(NotationError) {
        switch name {
        case "K":
            let field: KeyField = try KeyField(value)
            changeSettings { $0.apply(field) }
        case "L":
            let unit: Double = try NoteLength.unit(from: value)
            changeSettings { $0.unit = unit }
        case "M":
            let meter: Meter? = Meter(value)
            changeSettings { $0.meter = meter }
        case "I":
            if let directive = Directive(value) { changeSettings { $0.apply(directive) } }
        case "Q":
            let settings: VoiceSettings = current.map { voices[$0].settings } ?? defaults
            guard let tempo = Tempo(value, unit: settings.unit, meter: settings.meter) else { return }
            try write(.tempo(tempo))
        case "P":
            if let letter = value.first, letter.isUppercase {
                part = PartLabel(letter: letter, serial: (part?.serial ?? 0) + 1)
            }
        case "V": try selectVoice(VoiceField(value))
        case "T" where !hasMusic: try header.read(name, value)
        case "U": try header.read(name, value)
        default: break
        }
    }

    private mutating func readMusic(_ text: ArraySlice<UInt8>) throws(NotationError) {
        guard !MusicLexer.isProse(text, symbols: header.symbols) else { return }
        var lexer: MusicLexer = MusicLexer(text, symbols: header.symbols)
        while let symbol = try lexer.next() {
            if case .field(let name, let value) = symbol {
                try readBodyField(name, value)
            } else {
                try write(symbol)
            }
        }
    }

    private mutating func write(_ symbol: MusicSymbol) throws(NotationError) {
        if voices.isEmpty { voices.append(Voice(id: VoiceField.firstID, settings: defaults)) }
        let index: Int = current ?? 0
        // A tempo holds for all voices, so it chooses none.
        if case .tempo = symbol {} else { current = index }
        let before: WrittenSize = voices[index].music.size
        if let part { voices[index].music.enter(part) }
        try voices[index].write(symbol)
        try size.grow(from: before, to: voices[index].music.size)
    }

    private mutating func selectVoice(_ field: VoiceField) throws(NotationError) {
        let index: Int = voices.firstIndex { $0.id == field.id } ?? voices.count
        if index == voices.count {
            guard index < NotationLimit.voices.maximum else { throw .overLimit(.voices) }
            voices.append(Voice(id: field.id, settings: defaults))
        }
        if let name = field.name { voices[index].role = PartRole(name: name) }
        voices[index].settings.clef.apply(field.clef)
        current = index
    }

    private mutating func changeSettings(_ change: (inout VoiceSettings) -> Void) {
        if let current { return change(&voices[current].settings) }
        change(&defaults)
        for index in voices.indices { change(&voices[index].settings) }
    }
}
