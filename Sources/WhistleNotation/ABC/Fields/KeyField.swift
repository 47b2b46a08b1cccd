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
        var scanner: TextScanner = TextScanner(text)
        guard let letter = WrittenPitch.letter(of: scanner.peek()) else { return false }
        scanner.advance()
        var count: Int = Self.fifths[letter]
        for (sign, shift) in [("#", 7), ("♯", 7), ("b", -7), ("♭", -7)] where scanner.rest.starts(withText: sign) {
            scanner.advance(by: sign.utf8.count)
            count += shift
            break
        }
        let mode: String = String(decoding: scanner.take(while: \.isLetter).prefix(3), as: UTF8.self)
        guard let shift = Self.modes[mode.lowercased()] else { return false }
        sharps = count + shift
        _ = readAccidentals(scanner.rest)
        return true
    }

    private mutating func readAccidentals(_ text: ArraySlice<UInt8>) -> Bool {
        var scanner: TextScanner = TextScanner(text)
        let count: Int = accidentals.count
        while let pitch = WrittenPitch(from: &scanner), let semitones = pitch.accidental {
            accidentals.append((pitch.letter, semitones))
        }
        return accidentals.count > count
    }
}
