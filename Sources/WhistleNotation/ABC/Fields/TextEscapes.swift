/// The ways in which ABC spells characters in ASCII: `\'e`, `{\"o}`, `\ss`, `\u00e9`, `&eacute;` and `&#233;`.
enum TextEscapes {
    /// The text with its escapes replaced. What only looks like one stays as it is.
    static func resolved(in text: String) -> String {
        guard text.utf8.contains(where: { $0.scalar == "\\" || $0.scalar == "&" }) else { return text }
        var scanner: TextScanner = TextScanner(Array(text.utf8)[...])
        var result: [UInt8] = []
        while !scanner.isAtEnd {
            var ahead: TextScanner = scanner
            if let character = escape(from: &ahead) {
                result += character.utf8
                scanner = ahead
            } else {
                result.append(scanner.peek())
                scanner.advance()
            }
        }
        return String(decoding: result, as: UTF8.self)
    }

    private static func escape(from scanner: inout TextScanner) -> String? {
        if scanner.take("&") { return entity(from: &scanner) }
        let isBraced: Bool = scanner.take("{")
        guard scanner.take("\\"), let character = command(from: &scanner) else { return nil }
        return !isBraced || scanner.take("}") ? character : nil
    }

    private static func command(from scanner: inout TextScanner) -> String? {
        for (prefix, digits, radix) in [("u", 4, 16), ("U", 8, 16), ("", 3, 8)]
        where scanner.rest.starts(withText: prefix) {
            let code: ArraySlice<UInt8> = scanner.rest.dropFirst(prefix.count).prefix(digits)
            guard code.count == digits, let character = character(code: code, radix: radix) else { continue }
            scanner.advance(by: prefix.count + digits)
            return character
        }
        for (name, character) in Accent.commands where scanner.rest.starts(withText: name) {
            scanner.advance(by: name.count)
            return character
        }
        guard let accent = Accent.all.first(where: { $0.sign == scanner.peek().scalar }) else { return nil }
        scanner.advance()
        let isBraced: Bool = scanner.take("{")
        if scanner.rest.starts(withText: "\\i") { scanner.advance() }
        let letter: UInt8 = scanner.peek()
        scanner.advance()
        return !isBraced || scanner.take("}") ? accent.applied(to: letter) : nil
    }

    private static func entity(from scanner: inout TextScanner) -> String? {
        let radix: Int? = scanner.take("#") ? (scanner.take("x") || scanner.take("X") ? 16 : 10) : nil
        let name: ArraySlice<UInt8> = scanner.take { $0.isLetter || $0.isDigit }
        guard scanner.take(";"), let letter = name.first else { return nil }
        if let radix { return character(code: name, radix: radix) }
        return Accent.entities[String(decoding: name, as: UTF8.self)]
            ?? Accent.all.first { name.dropFirst().elementsEqual($0.name.utf8) }?.applied(to: letter)
    }

    private static func character(code: ArraySlice<UInt8>, radix: Int) -> String? {
        UInt32(String(decoding: code, as: UTF8.self), radix: radix).flatMap(Unicode.Scalar.init).map(String.init)
    }
}
