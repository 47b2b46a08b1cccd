import WhistleModel

/// One piece of music that a query may be: the items that share its name or are copies of it.
package struct Answer: Sendable, Codable {
    package struct Member: Sendable, Codable {
        package let evidence: Evidence
        package let name: Name

        fileprivate var line: LineMatch? { if case .line(let match) = evidence.passage { match } else { nil } }

        fileprivate func isSameRecording(as other: Member) -> Bool {
            switch (evidence.passage, other.evidence.passage) {
            case (.song(let own), .song(let theirs)): own.contains { theirs.contains(where: $0.isCopy) }
            case (.played(let own), .played(let theirs)): own.isCopy(of: theirs)
            default: false
            }
        }
    }

    /// Each matcher's are strongest first.
    package private(set) var members: [Member]

    package var isDecoy: Bool { members[0].evidence.item == nil }
    var worth: Name.Worth { members.reduce(.nothing) { max($0, $1.name.worth) } }

    /// Groups evidence in which each matcher's is strongest first. An item without a name has gone, and is left out.
    static func group(_ evidence: [Evidence], names: [Item: Name]) -> [Answer] {
        let single: [Answer] = evidence.compactMap { evidence in
            let name: Name? = evidence.item.map { names[$0] } ?? Name.decoy
            return name.map { Answer(members: [Member(evidence: evidence, name: $0)]) }
        }
        // An answer that has grown may hold the name or the notes of one that it did not take at first.
        return joined(joined(single) { _, _ in true }) { $0.members.count > 1 || $1.members.count > 1 }
    }

    /// Whether the two are versions of one song, such as a record and a cover of it, and so no rivals.
    func isVersion(of other: Answer) -> Bool {
        members.contains { own in other.members.contains { own.name.isSameWork(as: $0.name) } }
    }

    /// Whether any of its items has this name, or one of the same work.
    func isCalled(_ name: Name) -> Bool {
        members.contains { $0.name.isSameWork(as: name) || $0.name.title.folded == name.title.folded }
    }

    private static func joined(_ all: [Answer], comparing isWanted: (Answer, Answer) -> Bool) -> [Answer] {
        all.reduce(into: []) { answers, next in
            guard !next.isDecoy else { return answers.append(next) }
            let titled: Member = next.members.titled
            let place: Int? =
                answers.firstIndex { $0.members.contains { $0.evidence.item == titled.evidence.item } }
                ?? answers.firstIndex { $0.sharesName(with: titled.name) }
                ?? answers.firstIndex { !$0.isDecoy && isWanted($0, next) && $0.holdsCopy(of: titled) }
            guard let place else { return answers.append(next) }
            answers[place].members += next.members
            answers[place].members.sort { $0.evidence.strength > $1.evidence.strength }
        }
    }

    private func sharesName(with name: Name) -> Bool {
        let songs: [Name] = name.version == nil ? [] : members.map(\.name).filter { $0.version != nil }
        guard songs.isEmpty else { return songs.contains { $0.version == name.version && $0.isSameWork(as: name) } }
        return members.contains { $0.name.isSameWork(as: name) }
    }

    private func holdsCopy(of other: Member) -> Bool {
        guard let line = other.line else { return members.contains(where: other.isSameRecording) }
        // Written notes are compared more exactly than a whistle's.
        let written: [Member] = members.filter { $0.line?.isWritten == true }
        let compared: [Member] = written.isEmpty ? members.filter { $0.line != nil } : written
        guard let leader = compared.first?.line, let near = leader.compared(with: line),
            near.semitones < tuned.grouping.looseTolerance
        else { return false }
        let worth: Name.Worth = min(compared.titled.name.worth, other.name.worth)
        let areWritten: Bool = leader.isWritten && line.isWritten
        if areWritten, compared.titled.line?.compared(with: line)?.unlikeness ?? 1 <= tuned.grouping.wholeTolerance {
            return true
        }
        // Songs do share phrases, so two tunes with names of their own must be alike throughout.
        guard near.coverage >= tuned.grouping.leastCoverage, !areWritten || worth < .name else { return false }
        if worth == .nothing, leader.strength - line.strength < tuned.grouping.nearStrength { return true }
        // One that fits no better than chance, beside one that fits well, is another melody.
        guard line.strength > 0 || leader.strength < tuned.grouping.nearStrength else { return false }
        return near.semitones < (areWritten ? tuned.grouping.writtenTolerance : tuned.grouping.whistledTolerance)
    }
}

extension [Answer.Member] {
    /// The first of those with the most meaningful title.
    fileprivate var titled: Answer.Member { dropFirst().reduce(self[0]) { $1.name.worth > $0.name.worth ? $1 : $0 } }

    /// Among the lines that are titled as well as `titled` and fit nearly as well, the one whose title most of them
    /// share. A melody has many texts, and the collections agree on the one that people know.
    var bestKnown: Answer.Member {
        let best: Answer.Member = titled
        let peers: [Answer.Member] = filter {
            let isNear: Bool = best.evidence.strength - $0.evidence.strength < tuned.grouping.nearStrength
            return isNear && $0.name.worth == best.name.worth && $0.evidence.matcher == best.evidence.matcher
        }
        func votes(for member: Answer.Member) -> Int { peers.count { $0.name.agrees(with: member.name) } }
        guard peers.count >= 3, best.name.version == nil else { return best }
        return peers.reduce(best) { votes(for: $1) > votes(for: $0) ? $1 : $0 }
    }
}

/// What an item is called, and what that says of it.
package struct Name: Sendable, Codable {
    /// How much a title tells a person.
    package enum Worth: Comparable, Sendable, Codable {
        /// A hash, as in "9f86d081884c7d65".
        case nothing
        /// A kind of tune, an instrument or a number in a collection, as in "Reel" and "IMG_0042".
        case label
        case name
    }

    fileprivate static let decoy: Name = Name(title: "", artist: nil, worth: .label, keys: [], version: nil)

    package let title: String
    package let artist: String?
    let worth: Worth
    /// Names of one work share one of these. A title that many works have gives none.
    let keys: [String]
    /// Only a song has one. It is equal for songs that should take one row.
    let version: String?

    package init(title: String, artist: String?, worth: Worth, keys: [String], version: String?) {
        self.title = title
        self.artist = artist
        self.worth = worth
        self.keys = keys
        self.version = version
    }

    func isSameWork(as other: Name) -> Bool { keys.contains(where: other.keys.contains) }

    /// Whether one title holds the other, as "The Beatles - Yesterday" does "Yesterday".
    fileprivate func agrees(with other: Name) -> Bool {
        guard let own = keys.first, let theirs = other.keys.first else { return false }
        return own.contains(theirs) || theirs.contains(own)
    }
}
