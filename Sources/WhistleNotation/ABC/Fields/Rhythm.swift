/// A time signature.
struct Meter {
    private var beats: Int
    private var division: Int

    /// Reads `6/8`, `C`, `C|` or `(2+3)/8`. Nil for `none` and anything else, which leave the meter free.
    init?(_ field: ArraySlice<UInt8>) {
        if field.first?.scalar == "C" {
            beats = field.starts(withText: "C|") ? 2 : 4
            division = beats
            return
        }
        var scanner = TextScanner(field.prefix(Directive.longestField))
        beats = 0
        while !scanner.isAtEnd && !scanner.take("/") {
            if let number = scanner.takeNumber() { beats += number } else { scanner.advance() }
        }
        scanner.skipBlanks()
        division = scanner.takeNumber() ?? 0
        guard beats > 0, division > 0 else { return nil }
    }

    /// In whole notes.
    var barLength: Double { Double(beats) / Double(division) }
    /// Whether the beats fall in threes, as in 6/8, 9/8 and 12/8.
    var isCompound: Bool { beats > 3 && beats.isMultiple(of: 3) }
    /// What a foot taps, in whole notes.
    var pulse: Double { (isCompound ? 3 : 1) / Double(division) }
}

/// The fractions that ABC writes lengths with.
enum NoteLength {
    /// The value of an `L:` field, in whole notes.
    static func unit(from field: ArraySlice<UInt8>) throws(NotationError) -> Double {
        var scanner = TextScanner(field.prefix(Directive.longestField).filter { !$0.isBlank }[...])
        guard scanner.peek().isDigit, let length = try? scanner.takeLength(), length > 0 else {
            throw NotationError(badField: "L", value: field)
        }
        return length
    }
}

extension TextScanner {
    /// Reads a multiplier such as `3`, `3/2`, `/4` or `//`. It is 1 where none is written.
    mutating func takeLength() throws(NotationError) -> Double {
        var length = Double(takeNumber() ?? 1)
        while take("/") {
            let divisor: Int = takeNumber() ?? 2
            guard divisor > 0 else { throw .zeroDivisor }
            length /= Double(divisor)
        }
        return length
    }
}

/// How fast a tune goes.
struct Tempo {
    var secondsPerWhole: Double
}

extension Tempo {
    /// Beats a minute, from the middle of the range that a metronome prints for each word.
    private static let words: [String: Double] = [
        "grave": 44, "largo": 50, "lento": 56, "larghetto": 63, "adagio": 70, "slow": 70, "slowly": 70,
        "andante": 88, "andantino": 94, "moderato": 108, "moderate": 108, "moderately": 108, "allegretto": 116,
        "allegro": 132, "lively": 132, "fast": 144, "vivace": 160, "presto": 180, "prestissimo": 200,
    ]
    /// A bare number counts unit notes by the standard, but most people mean beats. Beats do not come this fast.
    private static let slowestUnitRate: Double = 200

    /// The tempo of a tune that gives none, whose notes are `meanLength` whole notes long on average.
    ///
    /// It is 120 quarter notes a minute, as other ABC players take, unless notes would then come faster or slower
    /// than people whistle them. Collections write the same song in half notes or in sixteenths.
    init(meanLength: Double, isDance: Bool) {
        let natural: ClosedRange<Double> = isDance ? 0.15...0.22 : 0.22...0.6
        let seconds: Double = min(max(2 * meanLength, natural.lowerBound), natural.upperBound)
        // Under a thousandth of a whole note, the lengths are not music and the division could overflow.
        secondsPerWhole = meanLength > 0.001 ? seconds / meanLength : 2
    }

    /// Reads `1/4=120`, `1/4 3/8=40`, `"Allegro"`, or the older `120` and `C3=60`. Nil when it gives no speed.
    init?(_ field: ArraySlice<UInt8>, unit: Double, meter: Meter?) {
        let field: ArraySlice<UInt8> = field.prefix(Directive.longestField)
        let pulse: Double = meter?.pulse ?? 0.25
        var scanner = TextScanner(field)
        var beat: Double = 0
        var rate: Double?
        while !scanner.isAtEnd && rate == nil {
            if scanner.take("\"") {
                _ = scanner.take(through: "\"")
            } else if scanner.take("=") {
                scanner.take { !$0.isDigit }
                rate = scanner.takeNumber().map(Double.init)
            } else if scanner.peek().isDigit {
                beat += (try? scanner.takeLength()) ?? 0
            } else if !scanner.peek(1).isLetter && (scanner.take("C") || scanner.take("L")) {
                beat += unit * ((try? scanner.takeLength()) ?? 0)
            } else {
                scanner.advance()
            }
        }
        if rate == nil && beat >= 10 {
            rate = beat
            beat = beat >= Self.slowestUnitRate ? unit : max(pulse, 0.25)
        } else if rate == nil {
            rate = String(decoding: field, as: UTF8.self).words.lazy.compactMap { Self.words[$0] }.first
            beat = pulse
        }
        guard let rate, rate > 0 else { return nil }
        secondsPerWhole = 60 / (rate * (beat > 0.001 ? beat : pulse))
    }
}
