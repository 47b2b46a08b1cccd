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
        var scanner: TextScanner = TextScanner(field.prefix(Directive.longestField))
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
