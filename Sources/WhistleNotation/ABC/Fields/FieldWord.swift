/// A word of a `K:`, `V:` or `I:` field: `bass`, `octave=-1` or `name="Second fiddle"`.
struct FieldWord {
    let text: ArraySlice<UInt8>
    /// What stands before any `=`, in lower case.
    let name: String
    /// What stands after it, without quotation marks.
    let value: String?

    static func split(_ field: ArraySlice<UInt8>) -> [FieldWord] {
        var scanner: TextScanner = TextScanner(field.prefix(Directive.longestField).trimmed)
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
