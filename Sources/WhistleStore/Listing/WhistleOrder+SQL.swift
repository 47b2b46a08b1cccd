import WhistleCore
import WhistleModel

extension WhistleOrder {
    /// Whether an index has the whistles in this order already.
    var isIndexed: Bool { terms.map(\.key) == [.created, nil] }

    var columns: SQL { terms.map(\.expression).joined(by: ", ") }

    var clause: SQL { terms.map { $0.descends ? "\($0.expression) DESC" : $0.expression }.joined(by: ", ") }

    /// Whether the whistle `w` comes after the one whose `columns` were `position`.
    func follows(_ position: [SQLValue]) -> SQL {
        // "a <= 1 AND (a < 1 OR …)" says the same as "a < 1 OR a = 1 AND …", and lets an index find the start.
        zip(terms, position).reversed().reduce("FALSE") { rest, pair in
            let term: Term = pair.0
            let value: SQLValue = pair.1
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
