/// Gives the symbols of one voice their pitches and lengths, and writes them down as `music`.
struct Voice {
    let id: ArraySlice<UInt8>
    var settings: VoiceSettings
    var role: PartRole
    var music: WrittenMusic = WrittenMusic()
    private var underlay: Underlay = Underlay()

    /// The accidentals of this bar, by letter or by place on the staff.
    private var accidentals: [Int: Int] = [:]
    /// The latest note or chord's top. A tie carries its accidental over the bar line.
    private var latest: (natural: Int, pitch: Int)?
    private var tuplet: (factor: Double, remaining: Int) = (1, 0)
    /// What a broken rhythm leaves for the next note.
    private var nextFactor: Double = 1
    private var isInOverlay: Bool = false
    private var isAtBarStart: Bool = true
    /// The directions over this bar, which hold from its end.
    private var waiting: Set<Signpost> = []

    init(id: ArraySlice<UInt8>, settings: VoiceSettings) {
        self.id = id
        self.settings = settings
        role = id.count > 1 ? PartRole(name: String(decoding: id, as: UTF8.self)) : .unknown
    }

    var isDrums: Bool { role == .drums || settings.clef.isPercussion == true }

    /// The music, also where its last bar line is missing.
    var finishedMusic: WrittenMusic {
        var music: WrittenMusic = music
        for signpost in waiting { music.append(signpost) }
        return music
    }

    mutating func addWords(_ field: ArraySlice<UInt8>) { underlay.add(field, to: &music) }

    mutating func write(_ symbol: MusicSymbol, inLine line: Int = 0) throws(NotationError) {
        underlay.enter(line: line, at: music.steps.count)
        switch symbol {
        case .bar(let bar):
            accidentals.removeAll()
            isInOverlay = false
            isAtBarStart = true
            for signpost in waiting { music.append(signpost) }
            if !waiting.isEmpty { waiting = [] }
            music.append(bar)
            if underlay.bars.last != music.steps.count { underlay.bars.append(music.steps.count) }
        case _ where isInOverlay, .field:
            break
        case .note(let written, let length):
            try writeNote(written, pitch: pitch(of: written), length: length)
        case .chord(let notes, let length):
            let pitched: [(note: ChordNote, pitch: Int)] = notes.map { ($0, pitch(of: $0.pitch)) }
            guard let top = pitched.max(by: { $0.pitch < $1.pitch }) else { return }
            try writeNote(top.note.pitch, pitch: top.pitch, length: length)
            if top.note.isTied { music.tieLastNote() }
        case .graceNotes(let notes):
            for note in notes { _ = pitch(of: note.pitch) }
        case .rest(let length):
            music.append(.rest, length: duration(of: length))
        case .barsOfRest(let count):
            music.append(.rest, length: Double(count) * (settings.meter?.barLength ?? 1))
        case .tie:
            music.tieLastNote()
        case .brokenRhythm(let count):
            let short: Double = 1 / Double(1 << min(abs(count), 3))
            guard nextFactor == 1 else { return }
            music.scaleLastStep(by: count > 0 ? 2 - short : short)
            nextFactor = count > 0 ? short : 2 - short
        case .tuplet(let notes, let time, let span):
            tuplet = (Double(time ?? usualTime(ofTuplet: notes)) / Double(notes), span)
        case .ending(let passes):
            music.append(.ending(passes))
        case .signpost(.coda) where !isAtBarStart:
            waiting.insert(.coda)
        case .signpost(let signpost):
            if signpost.waitsForBarLine { waiting.insert(signpost) } else { music.append(signpost) }
        case .overlay:
            isInOverlay = true
        case .tempo(let tempo):
            music.append(.tempo(tempo), length: 0)
        }
    }

    private mutating func writeNote(_ written: WrittenPitch, pitch: Int, length: Double) throws(NotationError) {
        guard (0...127).contains(pitch) else { throw .pitchOutOfRange }
        latest = (written.natural, pitch)
        music.append(.note(pitch: pitch, isTied: false), length: duration(of: length))
    }

    private mutating func pitch(of written: WrittenPitch) -> Int {
        let place: Int = settings.accidentalReach == .everyOctave ? written.letter : written.natural
        if let accidental = written.accidental {
            if settings.accidentalReach != .ownNote { accidentals[place] = accidental }
        } else if music.endsInTie, let latest, latest.natural == written.natural {
            return latest.pitch
        }
        let accidental: Int = written.accidental ?? accidentals[place] ?? settings.signature[written.letter]
        return written.natural + accidental + settings.clef.shift
    }

    /// In whole notes.
    private mutating func duration(of length: Double) -> Double {
        defer {
            isAtBarStart = false
            nextFactor = 1
            tuplet.remaining = max(tuplet.remaining - 1, 0)
        }
        return length * settings.unit * nextFactor * (tuplet.remaining > 0 ? tuplet.factor : 1)
    }

    private func usualTime(ofTuplet notes: Int) -> Int {
        switch notes {
        case 2, 4, 8: 3
        case 3, 6: 2
        default: settings.meter?.isCompound == true ? 3 : 2
        }
    }
}

/// The fields in force in one voice.
struct VoiceSettings {
    /// The length of a bare note, in whole notes.
    var unit: Double = 1.0 / 8
    var meter: Meter?
    var clef: Clef = Clef()
    var accidentalReach: AccidentalReach = .everyOctave
    /// The semitones that the key raises each letter by, from C to B.
    private(set) var signature: [Int] = [0, 0, 0, 0, 0, 0, 0]

    mutating func apply(_ key: KeyField) {
        signature = key.signature(after: signature)
        clef.apply(key.clef)
    }

    mutating func apply(_ directive: Directive) {
        switch directive {
        case .accidentalReach(let reach): accidentalReach = reach
        case .transpose(let semitones): clef.transposition = semitones
        case .drums: clef.isPercussion = true
        }
    }
}
