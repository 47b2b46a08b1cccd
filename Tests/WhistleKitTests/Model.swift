/// The rules of the product in a few arrays, for the real thing to be compared with.
struct Model {
    struct Whistle {
        let id: Int
        let author: String
        let sound: Int
        var genre: String
        var comments: String
        var isPrivate: Bool
        var version = 1
        var solution: (title: String, author: String, suggestion: Int?)?
    }

    struct Suggestion {
        let id: Int
        let whistle: Int
        let author: String
        let text: String
    }

    struct Notice {
        let reader: String
        let kind: String
        let whistle: Int
        var suggestion: Int?
        var isRead = false
    }

    private(set) var whistles: [Whistle] = []
    private(set) var suggestions: [Suggestion] = []
    private(set) var lastWhistle = 0
    private(set) var lastSuggestion = 0
    private var notices: [Notice] = []
    private var subscriptions: [(person: String, genre: String, after: Int)] = []

    func visible(to person: String) -> [Whistle] { whistles.filter { !$0.isPrivate || $0.author == person } }

    func search(_ word: String, by person: String) -> [Int] {
        visible(to: person).filter { whistle in
            let texts =
                [whistle.comments, whistle.solution?.title ?? ""]
                + suggestions.filter { $0.whistle == whistle.id }.map(\.text)
            return texts.contains { $0.contains(word) }
        }.map(\.id)
    }

    mutating func record(by person: String, sound: Int, genre: String, comments: String, isPrivate: Bool) -> Bool {
        lastWhistle += 1
        whistles.append(
            Whistle(
                id: lastWhistle, author: person, sound: sound, genre: genre, comments: comments, isPrivate: isPrivate))
        announce(whistles[whistles.count - 1])
        return true
    }

    mutating func suggest(_ text: String, on id: Int, by person: String) -> Bool {
        guard let whistle = visible(to: person).first(where: { $0.id == id }) else { return false }
        lastSuggestion += 1
        suggestions.append(Suggestion(id: lastSuggestion, whistle: id, author: person, text: text))
        if whistle.author != person {
            notices.append(Notice(reader: whistle.author, kind: "suggestion", whistle: id, suggestion: lastSuggestion))
        }
        return true
    }

    mutating func edit(_ id: Int, by person: String, genre: String, comments: String, isPrivate: Bool) -> Bool {
        guard let index = own(id, person) else { return false }
        (whistles[index].genre, whistles[index].comments, whistles[index].isPrivate) = (genre, comments, isPrivate)
        whistles[index].version += 1
        announce(whistles[index])
        return true
    }

    /// Accepts a suggestion, or with nil reopens.
    mutating func solve(_ id: Int, by person: String, accepting number: Int?) -> Bool {
        let accepted = suggestions.first { $0.id == number && $0.whistle == id }
        guard let index = own(id, person), accepted?.id == number else { return false }
        whistles[index].version += 1
        if number != nil, whistles[index].solution?.suggestion == number { return true }
        notices.removeAll { $0.whistle == id && ["accepted", "solved"].contains($0.kind) && !$0.isRead }
        whistles[index].solution = accepted.map { ($0.text, $0.author, $0.id) }
        if let accepted, accepted.author != person, !whistles[index].isPrivate {
            notices.append(Notice(reader: accepted.author, kind: "accepted", whistle: id, suggestion: accepted.id))
        }
        if let accepted, !whistles[index].isPrivate {
            let others = Set(suggestions.filter { $0.whistle == id }.map(\.author)).subtracting([
                person, accepted.author,
            ])
            notices += others.map { Notice(reader: $0, kind: "solved", whistle: id) }
        }
        return true
    }

    mutating func delete(_ id: Int, by person: String) -> Bool {
        guard let index = own(id, person) else { return false }
        whistles.remove(at: index)
        suggestions.removeAll { $0.whistle == id }
        notices.removeAll { $0.whistle == id }
        return true
    }

    mutating func delete(suggestion id: Int, by person: String) -> Bool {
        guard let suggestion = suggestions.first(where: { $0.id == id }),
            let whistle = visible(to: person).first(where: { $0.id == suggestion.whistle }),
            [suggestion.author, whistle.author].contains(person)
        else { return false }
        suggestions.removeAll { $0.id == id }
        notices.removeAll { $0.suggestion == id }
        for index in whistles.indices where whistles[index].solution?.suggestion == id {
            whistles[index].solution?.suggestion = nil
        }
        return true
    }

    mutating func follow(_ genre: String, _ isFollowed: Bool, by person: String) -> Bool {
        if !isFollowed {
            subscriptions.removeAll { $0.person == person && $0.genre == genre }
        } else if !subscriptions.contains(where: { $0.person == person && $0.genre == genre }) {
            subscriptions.append((person, genre, lastWhistle))
        }
        return true
    }

    mutating func readInbox(of person: String) -> [String] {
        let ids = visible(to: person).map(\.id)
        let unread = notices.indices.filter {
            notices[$0].reader == person && !notices[$0].isRead && ids.contains(notices[$0].whistle)
        }
        for index in unread { notices[index].isRead = true }
        return unread.map { "\(notices[$0].kind) \(notices[$0].whistle)" }
    }

    private func own(_ id: Int, _ person: String) -> Int? { whistles.firstIndex { $0.id == id && $0.author == person } }

    private mutating func announce(_ whistle: Whistle) {
        for (person, genre, after) in subscriptions
        where genre == whistle.genre && whistle.id > after && person != whistle.author {
            let isTold = notices.contains { $0.reader == person && $0.whistle == whistle.id && $0.kind == "whistle" }
            if !whistle.isPrivate, !isTold {
                notices.append(Notice(reader: person, kind: "whistle", whistle: whistle.id))
            }
        }
    }
}
