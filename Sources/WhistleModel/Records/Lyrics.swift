/// The words of a song or a tune: at least one line, and no blank ones.
package struct Lyrics: Hashable, Sendable {
    package struct Line: Hashable, Sendable, Codable {
        package let text: String
        /// Seconds from the start, to the millisecond.
        package let time: Double?

        package init(_ text: String, time: Double?) {
            self.text = text.trimmed
            self.time = time?.rounded(places: 3)
        }
    }

    package let lines: [Line]

    package init?(lines: [Line]) {
        self.lines = lines.filter { !$0.text.isEmpty }
        if self.lines.isEmpty { return nil }
    }

    package var isTimed: Bool { lines.contains { $0.time != nil } }

    package var text: String { lines.map(\.text).joined(separator: "\n") }
}

extension Lyrics {
    /// The tags that say something about an LRC file, as in `[ar:Artist]`.
    private static let lrcHeaders: Set<Substring> = [
        "al", "ar", "au", "by", "encoding", "hash", "id", "la", "lang", "length", "lr", "offset", "re", "ti", "tool",
        "total", "ve",
    ]
    /// A line is kept once for each of its times. No chorus comes more often.
    private static let mostRepeats: Int = 64

    /// Reads plain lines, or those of an LRC file: `[01:02.50][02:10.00]A line <01:03.10>that comes twice`.
    package init?(lrc text: String) {
        var found: [(text: String, time: Double?)] = []
        var lead: Double = 0
        for line in text.split(whereSeparator: \.isNewline) {
            var rest: Substring = String(line).trimmed[...]
            var times: [Double] = []
            while rest.first == "[", let close = rest.firstIndex(of: "]") {
                let tag: Substring = rest[..<close].dropFirst()
                let name: Substring = tag.prefix { $0 != ":" }
                if let time = Self.seconds(tag) {
                    times.append(time)
                } else if name.count == tag.count || !Self.lrcHeaders.contains(name.lowercased()[...]) {
                    break
                } else if name.lowercased() == "offset" {
                    lead = Double(Int32(String(tag.dropFirst(name.count + 1)).trimmed) ?? 0) / 1_000
                }
                rest = rest[close...].dropFirst().drop(while: \.isWhitespace)
            }
            let words: String = Self.withoutWordTimes(rest)
            found += times.isEmpty ? [(words, nil)] : times.prefix(Self.mostRepeats).map { (words, $0) }
        }
        // A line without a time stays behind the one before it.
        var place: Double = 0
        let placed: [(place: Double, line: Line)] = found.map { text, time in
            place = time ?? place
            return (place, Line(text, time: time.map { max(0, $0 - lead) }))
        }
        self.init(lines: placed.sorted { $0.place < $1.place }.map(\.line))
    }

    /// From `1:02`, `01:02.50`, `01:02,50`, `01:02:50` with hundredths, or `1:01:02.50` with hours.
    private static func seconds(_ tag: Substring) -> Double? {
        let fields: [Substring] = tag.split { ":.,".contains($0) }
        let isClock: Bool = (2...4).contains(fields.count) && fields.allSatisfy { $0.count < 7 && String($0).isDigits }
        guard isClock, tag.contains(":") else { return nil }
        let whole: ArraySlice<Substring> = fields.dropLast(fields.count > 2 ? 1 : 0)
        let fraction: Double = fields[whole.endIndex...].first.flatMap { Double("0.\($0)") } ?? 0
        return whole.reduce(0) { $0 * 60 + (Double($1) ?? 0) } + fraction
    }

    private static func withoutWordTimes(_ line: Substring) -> String {
        let longestTime: Int = 16
        var words: String = ""
        var rest: Substring = line
        while let next = rest.popFirst() {
            let close: Substring.Index? =
                "<[".contains(next) ? rest.prefix(longestTime).firstIndex(where: ">]".contains) : nil
            if let close, seconds(rest[..<close]) != nil {
                rest = rest[close...].dropFirst()
            } else if next != " " || words.last != " " {
                words.append(next)
            }
        }
        return words
    }
}
