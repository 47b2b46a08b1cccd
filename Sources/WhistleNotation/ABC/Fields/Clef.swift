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
