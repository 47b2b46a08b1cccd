/// A `K:` field: a tonic and mode, accidentals added to them, and a clef. Each may be missing.
struct KeyField {
    /// Sharps in the signature, or flats when negative. Nil keeps the signature in force.
    private var sharps: Int?
    private var accidentals: [(letter: Int, semitones: Int)] = []
    private(set) var clef: Clef = Clef()

    /// Where each letter from C to B stands on the circle of fifths.
    private static let fifths: [Int] = [0, 2, 4, -1, 1, 3, 5]
    /// Sharps more than the major key, by the first three letters of the mode's name.
    private static let modes: [String: Int] = [
        "": 0, "maj": 0, "ion": 0, "dur": 0, "m": -3, "mi": -3, "min": -3, "aeo": -3, "mol": -3,
        "mix": -1, "dor": -2, "phr": -4, "lyd": 1, "loc": -5,
    ]
    /// Keys that are not a letter and a mode: no signature, the Highland pipes' scale, and German names.
    private static let namedKeys: [String: Int] = ["none": 0, "hp": 2, "h": 5, "hm": 2, "es": -3, "as": -4]

    init(_ field: ArraySlice<UInt8>) throws(NotationError) {
        for (index, word) in FieldWord.split(field).enumerated() {
            let isOtherSetting: Bool = index > 0 && word.value != nil && !word.name.isEmpty
            if clef.read(word) || isOtherSetting { continue }
            if readAccidentals(word.text) { continue }
            if index == 0 {
                guard readTonic(word.text) || word.value != nil else {
                    throw NotationError(badField: "K", value: field)
                }
            } else if word.name == "exp" {
                sharps = 0
            } else if index == 1, let shift = Self.modes[String(word.name.prefix(3))] {
                sharps = sharps.map { $0 + shift }
            }
        }
    }

    /// The semitones that each letter from C to B is raised by, where `signature` was in force.
    func signature(after signature: [Int]) -> [Int] {
        var result: [Int] = signature
        if let sharps {
            // F, at -1 on the circle, is the first letter to be sharpened; B, at 5, the first to be flattened.
            result = Self.fifths.map { (sharps - $0 + 5 + 70) / 7 - 10 }
        }
        for accidental in accidentals { result[accidental.letter] = accidental.semitones }
        return result
    }

    private mutating func readTonic(_ text: ArraySlice<UInt8>) -> Bool {
        if let named = Self.namedKeys[String(decoding: text, as: UTF8.self).lowercased()] {
            sharps = named
            return true
        }
        var scanner = TextScanner(text)
        guard let letter = WrittenPitch.letter(of: scanner.peek()) else { return false }
        scanner.advance()
        var count: Int = Self.fifths[letter]
        for (sign, shift) in [("#", 7), ("♯", 7), ("b", -7), ("♭", -7)] where scanner.rest.starts(withText: sign) {
            scanner.advance(by: sign.utf8.count)
            count += shift
            break
        }
        let mode = String(decoding: scanner.take(while: \.isLetter).prefix(3), as: UTF8.self)
        guard let shift = Self.modes[mode.lowercased()] else { return false }
        sharps = count + shift
        _ = readAccidentals(scanner.rest)
        return true
    }

    private mutating func readAccidentals(_ text: ArraySlice<UInt8>) -> Bool {
        var scanner = TextScanner(text)
        let count: Int = accidentals.count
        while let pitch = WrittenPitch(from: &scanner), let semitones = pitch.accidental {
            accidentals.append((pitch.letter, semitones))
        }
        return accidentals.count > count
    }
}

/// What a `K:` or `V:` field says about how written notes sound. Nil stands for what it does not mention.
struct Clef {
    /// From the `+8` or `-8` after a clef's name.
    private var clefOctaves: Int?
    private var octaves: Int?
    var transposition: Int?
    var isPercussion: Bool?

    private static let names: [String] = ["treble", "alto", "tenor", "bass", "baritone", "perc"]

    /// Semitones from the written note to the one that sounds.
    var shift: Int { 12 * ((clefOctaves ?? 0) + (octaves ?? 0)) + (transposition ?? 0) }

    /// Takes in `word` if it belongs to a clef.
    mutating func read(_ word: FieldWord) -> Bool {
        switch (word.name, word.value) {
        case ("octave", .some(let value)): octaves = Int8(value).map(Int.init)
        case ("transpose", .some(let value)), ("t", .some(let value)): transposition = Int8(value).map(Int.init)
        case ("clef", .some(let value)): readName(value)
        case (let name, nil) where Self.names.contains(where: name.hasPrefix): readName(name)
        default: return false
        }
        return true
    }

    mutating func apply(_ change: Clef) {
        clefOctaves = change.clefOctaves ?? clefOctaves
        octaves = change.octaves ?? octaves
        transposition = change.transposition ?? transposition
        isPercussion = change.isPercussion ?? isPercussion
    }

    private mutating func readName(_ name: String) {
        clefOctaves = name.hasSuffix("+8") ? 1 : name.hasSuffix("-8") ? -1 : 0
        if name.hasPrefix("perc") { isPercussion = true }
    }
}

/// A `V:` field: which voice the music that follows belongs to.
struct VoiceField {
    /// The voice of music that stands before any `V:` field.
    static let firstID: ArraySlice<UInt8> = [UInt8(ascii: "1")]

    let id: ArraySlice<UInt8>
    private(set) var name: String?
    private(set) var clef: Clef = Clef()

    init(_ field: ArraySlice<UInt8>) {
        let words: [FieldWord] = FieldWord.split(field)
        id = words.first?.text ?? Self.firstID
        for word in words.dropFirst() where !clef.read(word) && (word.name == "name" || word.name == "nm") {
            name = word.value
        }
    }
}

/// A word of a `K:`, `V:` or `I:` field: `bass`, `octave=-1` or `name="Second fiddle"`.
struct FieldWord {
    let text: ArraySlice<UInt8>
    /// What stands before any `=`, in lower case.
    let name: String
    /// What stands after it, without quotation marks.
    let value: String?

    static func split(_ field: ArraySlice<UInt8>) -> [FieldWord] {
        var scanner = TextScanner(field.prefix(Directive.longestField).trimmed)
        var words: [FieldWord] = []
        while !scanner.isAtEnd {
            var isQuoted: Bool = false
            let text: ArraySlice<UInt8> = scanner.take { byte in
                if byte.scalar == "\"" { isQuoted.toggle() }
                return isQuoted || !byte.isBlank
            }
            words.append(FieldWord(text))
            scanner.skipBlanks()
        }
        return words
    }

    private init(_ text: ArraySlice<UInt8>) {
        let key: ArraySlice<UInt8> = text.prefix { $0.scalar != "=" }
        self.text = text
        name = String(decoding: key, as: UTF8.self).lowercased()
        value =
            key.count == text.count
            ? nil : String(decoding: text.dropFirst(key.count + 1).filter { $0.scalar != "\"" }, as: UTF8.self)
    }
}
