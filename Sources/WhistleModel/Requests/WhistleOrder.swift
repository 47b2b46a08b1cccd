import WhistleCore

/// The order of a list. It is total: ties fall to the newer whistle, and then to the id.
package struct WhistleOrder: Equatable, Sendable, TextCodable {
    package enum Key: String, CaseIterable, Sendable {
        case created
        case recorded
        case genre
        case author
        case duration
        case suggestionCount

        var descendsByDefault: Bool { self != .genre && self != .author }
    }

    package struct Term: Equatable, Sendable {
        /// Nil stands for the id.
        package let key: Key?
        package let descends: Bool
    }

    package static let newestFirst: WhistleOrder = WhistleOrder(chosen: [])

    package private(set) var terms: [Term]

    /// Reads `genre,duration:asc`.
    package init(_ typed: String) throws(WhistleError) {
        var chosen: [Term] = []
        for word in typed.split(separator: ",", omittingEmptySubsequences: false) {
            let term: Term = try Self.term(String(word).trimmed)
            if !chosen.contains(where: { $0.key == term.key }) { chosen.append(term) }
        }
        self.init(chosen: chosen)
    }

    private init(chosen: [Term]) {
        terms = chosen
        let created: Term? = chosen.first { $0.key == .created }
        if created == nil { terms.append(Term(key: .created, descends: true)) }
        terms.append(Term(key: nil, descends: created?.descends ?? true))
    }

    /// The order as `init` reads it.
    package var description: String {
        terms.compactMap { term in term.key.map { "\($0.rawValue):\(term.descends ? "desc" : "asc")" } }
            .joined(separator: ",")
    }

    /// The same whistles, last first.
    package var reversed: WhistleOrder {
        var order: WhistleOrder = self
        order.terms = terms.map { Term(key: $0.key, descends: !$0.descends) }
        return order
    }

    private static func term(_ word: String) throws(WhistleError) -> Term {
        let parts: [String] = word.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(
            String.init)
        let names: [String] = Key.allCases.map(\.rawValue)
        guard let key = Key.allCases.first(where: { $0.rawValue.lowercased() == parts[0].lowercased() }) else {
            throw .usage("cannot sort by \(parts[0].quoted)", remedy: parts[0].hint(among: names))
        }
        switch parts.dropFirst().first?.lowercased() {
        case nil: return Term(key: key, descends: key.descendsByDefault)
        case "asc": return Term(key: key, descends: false)
        case "desc": return Term(key: key, descends: true)
        default: throw .usage("cannot sort by \(word.quoted)", remedy: "The direction is :asc or :desc.")
        }
    }
}
