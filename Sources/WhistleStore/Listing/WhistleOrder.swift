import WhistleCore

/// The order of a list. It is total: ties fall to the newer whistle, and then to the id.
package struct WhistleOrder: Equatable, Sendable {
    package enum Key: String, CaseIterable, Sendable {
        case created
        case recorded
        case genre
        case author
        case duration
        case suggestionCount

        var descendsByDefault: Bool { self != .genre && self != .author }
    }

    struct Term: Equatable, Sendable {
        /// Nil stands for the id.
        let key: Key?
        let descends: Bool
    }

    package static let newestFirst: WhistleOrder = WhistleOrder(chosen: [])

    private(set) var terms: [Term]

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

extension WhistleOrder {
    /// Whether an index has the whistles in this order already.
    var isIndexed: Bool { terms.map(\.key) == [.created, nil] }

    var columns: SQL { terms.map(\.expression).joined(by: ", ") }

    var clause: SQL { terms.map { $0.descends ? "\($0.expression) DESC" : $0.expression }.joined(by: ", ") }

    /// Whether the whistle `w` comes after the one whose `columns` were `position`.
    func follows(_ position: [SQLValue]) -> SQL {
        // "a <= 1 AND (a < 1 OR …)" says the same as "a < 1 OR a = 1 AND …", and lets an index find the start.
        zip(terms, position).reversed().reduce("FALSE") { rest, pair in
            let (term, value): (Term, SQLValue) = pair
            let beyond: SQL = term.descends ? "<" : ">"
            return "(\(term.expression) \(beyond)= \(value) AND (\(term.expression) \(beyond) \(value) OR \(rest)))"
        }
    }
}

extension WhistleOrder.Term {
    fileprivate var expression: SQL {
        switch key {
        case nil: "w.id"
        case .created: "w.created"
        // An unknown date counts as the earliest.
        case .recorded: "ifnull(w.recorded, -9223372036854775807)"
        case .genre: "(SELECT key FROM genre WHERE id = w.genre_id)"
        case .author: "(SELECT key FROM person WHERE id = w.author_id)"
        case .duration: "w.duration"
        case .suggestionCount: "w.suggestion_count"
        }
    }
}
