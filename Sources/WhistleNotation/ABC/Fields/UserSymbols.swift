/// The letters that stand for decorations: those of the standard, and those that `U:` fields define.
struct UserSymbols {
    private var defined: Set<UInt8> = []
    private var signposts: [UInt8: Signpost] = [UInt8(ascii: "S"): .segno, UInt8(ascii: "O"): .coda]

    /// Reads a `U:` field, such as `s = !segno!`.
    mutating func define(_ field: ArraySlice<UInt8>) {
        guard let letter = field.first else { return }
        defined.insert(letter)
        signposts[letter] = Signpost(words: field.dropFirst())
    }

    func contains(_ letter: UInt8) -> Bool { defined.contains(letter) }

    func signpost(for letter: UInt8) -> Signpost? { letter.isLetter ? signposts[letter] : nil }
}
