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
