/// The ways in which ABC spells characters in ASCII: `\'e`, `{\"o}`, `\ss`, `\u00e9`, `&eacute;` and `&#233;`.
enum TextEscapes {
    /// The text with its escapes replaced. What only looks like one stays as it is.
    static func resolved(in text: String) -> String {
        guard text.utf8.contains(where: { $0.scalar == "\\" || $0.scalar == "&" }) else { return text }
        var scanner = TextScanner(Array(text.utf8)[...])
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

/// An accent, with its sign in TeX, its name in HTML, and the letters that take it.
struct Accent {
    let sign: Unicode.Scalar
    let name: String
    private let plain: String
    private let accented: String

    static let all: [Accent] = [
        Accent(sign: "`", name: "grave", plain: "aeiou", accented: "àèìòù"),
        Accent(sign: "'", name: "acute", plain: "aceilnorsuyz", accented: "áćéíĺńóŕśúýź"),
        Accent(sign: "^", name: "circ", plain: "aceghijosuwy", accented: "âĉêĝĥîĵôŝûŵŷ"),
        Accent(sign: "~", name: "tilde", plain: "ainou", accented: "ãĩñõũ"),
        Accent(sign: "=", name: "macr", plain: "aeiou", accented: "āēīōū"),
        Accent(sign: "u", name: "breve", plain: "aegiou", accented: "ăĕğĭŏŭ"),
        Accent(sign: ".", name: "dot", plain: "cegz", accented: "ċėġż"),
        Accent(sign: "\"", name: "uml", plain: "aeiouy", accented: "äëïöüÿ"),
        Accent(sign: "r", name: "ring", plain: "au", accented: "åů"),
        Accent(sign: "H", name: "dblac", plain: "ou", accented: "őű"),
        Accent(sign: "v", name: "caron", plain: "cdelnrstz", accented: "čďěľňřšťž"),
        Accent(sign: "c", name: "cedil", plain: "cgklnrst", accented: "çģķļņŗşţ"),
        Accent(sign: ",", name: "cedil", plain: "cgklnrst", accented: "çģķļņŗşţ"),
        Accent(sign: ";", name: "ogon", plain: "aeiu", accented: "ąęįų"),
        Accent(sign: "k", name: "ogon", plain: "aeiu", accented: "ąęįų"),
        Accent(sign: "/", name: "slash", plain: "dlo", accented: "đłø"),
    ]

    /// What follows a backslash for characters that are not a letter and an accent. Longer names come first.
    static let commands: [(name: String, character: String)] = [
        ("ss", "ß"), ("AE", "Æ"), ("ae", "æ"), ("OE", "Œ"), ("oe", "œ"), ("AA", "Å"), ("aa", "å"), ("oA", "Å"),
        ("oa", "å"), ("DH", "Ð"), ("dh", "ð"), ("TH", "Þ"), ("th", "þ"), ("O", "Ø"), ("o", "ø"), ("\\", "\\"),
        ("%", "%"), ("&", "&"),
    ]

    static let entities: [String: String] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ", "copy": "©", "szlig": "ß",
        "AElig": "Æ", "aelig": "æ", "OElig": "Œ", "oelig": "œ", "ETH": "Ð", "eth": "ð", "THORN": "Þ", "thorn": "þ",
        "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "ndash": "–", "mdash": "—", "hellip": "…",
        "iexcl": "¡", "iquest": "¿", "flat": "♭", "sharp": "♯",
    ]

    /// The ASCII `letter` with this accent, as one code point. Nil where no European language has it.
    func applied(to letter: UInt8) -> String? {
        guard letter.isLetter, let pair = zip(plain.utf8, accented).first(where: { $0.0 == letter | 0x20 }) else {
            return nil
        }
        return letter.isUppercase ? pair.1.uppercased() : String(pair.1)
    }
}
