import WhistleModel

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
    private var musicLineCount: Int = 0
    /// The `W:` lines, which stand under no notes.
    private var verses: [Lyrics.Line] = []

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
        case "V", "I", "W":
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
            let field = try KeyField(value)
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
        case "w" where !voices.isEmpty: voices[current ?? 0].addWords(value)
        case "W" where verses.count < NotationLimit.signs.maximum:
            verses.append(Lyrics.Line(TextEscapes.resolved(in: value.string).singleSpaced, time: nil))
        default: break
        }
    }

    private mutating func readMusic(_ text: ArraySlice<UInt8>) throws(NotationError) {
        guard !MusicLexer.isProse(text, symbols: header.symbols) else { return }
        musicLineCount += 1
        var lexer = MusicLexer(text, symbols: header.symbols)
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
        try voices[index].write(symbol, inLine: musicLineCount)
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

    /// The tune as it is played. The melody is the first voice, unless the voices' names say otherwise.
    func score(fallbackTitle: String, allowance: inout UnfoldingAllowance) throws(NotationError) -> Score {
        guard hasKeyField else { throw .missingKey }
        let music: [WrittenMusic] = voices.map(\.finishedMusic)
        let parts: [UInt8] = try partsPlayed(of: music, allowance: &allowance)
        let performance = try Performance(of: music, parts: parts, allowance: &allowance)
        let ranking: [Int] = [PartRole.melody, .unknown, .accompaniment].flatMap { role in
            voices.indices.filter { voices[$0].role == role && !voices[$0].isDrums }
        }
        let (notes, words) = performance.timed(ranking, opening: header.tempo, isDance: header.isDance)
        guard let score = try Score(title: header.title ?? fallbackTitle, candidates: notes, words: words + verses)
        else { throw .noNotes }
        return score
    }

    /// The header's order, without the parts that the music lacks.
    private func partsPlayed(of music: [WrittenMusic], allowance: inout UnfoldingAllowance) throws(NotationError)
        -> [UInt8]
    {
        guard let order = header.partOrder else { return [] }
        let written: Set<UInt8> = Set(music.lazy.flatMap(\.marks).compactMap(\.sign.partLetter))
        guard !written.isEmpty else { return [] }
        return try PartOrder.unfold(order, allowance: &allowance).filter(written.contains)
    }
}

/// What the fields above a tune's music say about the whole tune.
struct ABCHeader {
    /// The first title that is no placeholder.
    private(set) var title: String?
    private(set) var meter: Meter?
    private(set) var partOrder: ArraySlice<UInt8>?
    private(set) var isDance: Bool = false
    private(set) var accidentalReach: AccidentalReach = .everyOctave
    private(set) var symbols: UserSymbols = UserSymbols()
    private var writtenUnit: Double?
    /// Read last, because its meaning can depend on `L:` and `M:`.
    private var tempoField: ArraySlice<UInt8>?

    private static let dances: [String] = ["reel", "jig", "hornpipe", "polka", "slide", "strathspey"]

    /// The length of a bare note, in whole notes.
    var unit: Double { writtenUnit ?? ((meter?.barLength ?? 1) < 0.75 ? 1.0 / 16 : 1.0 / 8) }
    var tempo: Tempo? { tempoField.flatMap { Tempo($0, unit: unit, meter: meter) } }

    mutating func read(_ name: Unicode.Scalar, _ value: ArraySlice<UInt8>) throws(NotationError) {
        switch name {
        case "T": try readTitle(value)
        case "M": meter = Meter(value)
        case "L": writtenUnit = try NoteLength.unit(from: value)
        case "Q": tempoField = value.prefix(Directive.longestField)
        case "P": partOrder = value
        case "U": symbols.define(value)
        case "R":
            let words: [String] = String(decoding: value.prefix(40), as: UTF8.self).words
            isDance = words.contains { word in Self.dances.contains(where: word.hasSuffix) }
        case "I":
            if case .accidentalReach(let reach) = Directive(value) { accidentalReach = reach }
        default: break
        }
    }

    /// Reads a field above the first tune. Free text stands there too, so one that makes no sense is passed over.
    mutating func readFileField(_ name: Unicode.Scalar, _ value: ArraySlice<UInt8>) {
        if "MLQRUI".unicodeScalars.contains(name) { try? read(name, value) }
    }

    private mutating func readTitle(_ value: ArraySlice<UInt8>) throws(NotationError) {
        guard title == nil, !value.isEmpty else { return }
        let text: String = try TuneTitle.checked(value, resolving: TextEscapes.resolved)
        if !TuneTitle.isPlaceholder(text) { title = text }
    }
}
