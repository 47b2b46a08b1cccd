import WhistleSystem

extension String {
    /// This text without the white space, or byte-order mark, around it.
    package var trimmed: String {
        var rest: Substring.UnicodeScalarView = self[...].unicodeScalars
        while let first = rest.first, first.properties.isWhitespace || first == "\u{FEFF}" { rest.removeFirst() }
        while let last = rest.last, last.properties.isWhitespace { rest.removeLast() }
        return String(rest)
    }

    /// Whether this is one or more of 0 to 9.
    package var isDigits: Bool { !isEmpty && utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) } }

    /// This text in quotes, cut short if it is long, for a message.
    package var quoted: String { "“\(count > 60 ? prefix(59) + "…" : self[...])”" }

    /// This text as a part of a web address.
    package var percentEncoded: String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            return character.isASCIILetterOrDigit ? String(character) : "%" + [byte].hex
        }.joined()
    }

    /// What to say when this is none of `candidates`: the one that was probably meant, else all of them.
    package func hint(among candidates: [String]) -> String {
        nearest(among: candidates).map { "Did you mean \($0)?" } ?? "Choose from \(candidates.listed())."
    }

    /// The candidate that this was probably meant to be: a few slips away, or one that starts with it.
    package func nearest(among candidates: [String]) -> String? {
        let typed: [Character] = Array(folded.prefix(Limits.nameLength))
        let scored: [(name: String, slips: Int)] = candidates.map { ($0, slips(from: typed, to: Array($0.folded))) }
        if let best = scored.min(by: { $0.slips < $1.slips }) {
            let startsAlike: Bool = best.name.folded.starts(with: typed.prefix(2))
            if best.slips <= max(startsAlike && typed.count > 3 ? 2 : 1, typed.count / 3) { return best.name }
        }
        return typed.count < 2 ? nil : candidates.first { $0.folded.starts(with: typed) }
    }
}

extension Character {
    package var isASCIILetterOrDigit: Bool { isASCII && (isLetter || isNumber) }
}

extension Int {
    /// The digits, with zeros before them up to `width`.
    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }

    /// The digits in groups of three: `10,000`.
    package var grouped: String {
        self < 1000 ? String(self) : "\((self / 1000).grouped),\((self % 1000).padded(to: 3))"
    }

    /// The number with its noun: `1 whistle`, `2 whistles`.
    package func counting(_ noun: String) -> String {
        "\(grouped) \(self == 1 ? noun : noun + "s")"
    }
}

extension Double {
    /// This number with at most `places` decimals.
    package func rounded(places: Int) -> Double {
        let scale: Double = (0..<places).reduce(1) { scale, _ in scale * 10 }
        return (self * scale).rounded() / scale
    }
}

extension [String] {
    /// `a, b and c`
    package func listed(with conjunction: String = "and") -> String {
        guard let last, count > 1 else { return joined() }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

/// About how many characters must be added, dropped, replaced or moved.
private func slips(from typed: [Character], to meant: [Character]) -> Int {
    let changes: CollectionDifference<Character> = meant.difference(from: typed)
    return max(changes.insertions.count, changes.removals.count)
}

extension Array where Element: Hashable {
    /// The first of each element, in order.
    package var withoutRepeats: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Unicode.Scalar {
    /// Whether a terminal would act on this instead of drawing it: a control, a line break or a change of direction.
    package var isTerminalControl: Bool {
        switch value {
        case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension String {
    /// This text on one line, with everything that a terminal would obey spelled out: `\n`, `\t`, `\x1b`, `\u202e`.
    package var visible: String { spelledOut(escapingBackslash: false) }

    /// Like `visible`, and with a backslash doubled, so that a script can get the text back exactly.
    package var escaped: String { spelledOut(escapingBackslash: true) }

    private func spelledOut(escapingBackslash: Bool) -> String {
        if utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\\") }) { return self }
        var result: String = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\n": result += "\\n"
            case "\t": result += "\\t"
            case "\r": result += "\\r"
            case "\\" where escapingBackslash: result += "\\\\"
            case _ where !scalar.isTerminalControl: result.unicodeScalars.append(scalar)
            case ...Unicode.Scalar(UInt8(0x7F)): result += "\\x" + [UInt8(scalar.value)].hex
            default: result += scalar.unicodeEscape
            }
        }
        return result
    }
}

extension Unicode.Scalar {
    /// `\u001b`, for a scalar below U+10000.
    var unicodeEscape: String { "\\u" + [UInt8(truncatingIfNeeded: value >> 8), UInt8(truncatingIfNeeded: value)].hex }
}
