extension String {
    /// This text as one word for a shell.
    var shellQuoted: String {
        let isPlain: Bool = allSatisfy { $0.isLetter || $0.isNumber || "/._-:".contains($0) }
        guard isEmpty || !isPlain else { return self }
        return "'" + replacingCharacters(["'": #"'\''"#]) + "'"
    }

    /// What ends a sentence that ends in this text.
    var fullStop: String { last.map(".!?".contains) == true ? "" : "." }

    func replacingCharacters(_ replacements: [Unicode.Scalar: String]) -> String {
        unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
    }
}
