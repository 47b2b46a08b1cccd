/// What the fields above a tune's music say about the whole tune.
struct ABCHeader {
    /// The first title that is no placeholder.
    private(set) var title: String?
    private(set) var meter: Meter?
    private(set) var partOrder: PartOrder?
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
        case "P": partOrder = PartOrder(value)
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
