extension String {
    /// This text as one word for a shell.
    var shellQuoted: String {
        guard isEmpty || contains(where: { !$0.isLetter && !$0.isNumber && !"/._-".contains($0) }) else { return self }
        return "'" + replacingCharacters(["'": #"'\''"#]) + "'"
    }

    func replacingCharacters(_ replacements: [Unicode.Scalar: String]) -> String {
        unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
    }
}
