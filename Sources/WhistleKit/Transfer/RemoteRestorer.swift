import WhistleAudio
import WhistleModel
import WhistleStore

/// Brings the whistles of an export to a server, by what a member may do there: nothing is stored in another's name.
struct RemoteRestorer {
    private let member: any Member
    private let person: PersonName
    private let audio: AudioTools
    private let upload: (AudioInput, WhistleDetails) throws -> Recorded
    /// The whistles that the server had at the start, by uid.
    private let stored: [String: Whistle.ID]

    init(member: any Member, audio: AudioTools, upload: @escaping (AudioInput, WhistleDetails) throws -> Recorded)
        throws
    {
        self.member = member
        self.audio = audio
        self.upload = upload
        person = try member.person
        var stored: [String: Whistle.ID] = [:]
        try member.forEachBatch(of: WhistleQuery(), after: nil) {
            for whistle in $0 { stored[whistle.uid] = whistle.id }
        }
        self.stored = stored
    }

    /// Stores a whistle of this person's own, or adds what is missing to one that the server has.
    func restore(_ exported: RestoredWhistle) throws -> ImportOutcome {
        let input: AudioInput = try exported.input(using: audio)
        if let id = stored[exported.uid] {
            return .known(id, at: exported.path, additions: try merge(exported, into: id))
        }
        guard exported.author == person else {
            throw WhistleError(.needsFile, "it is by \(exported.author), and restoring that needs the store's file")
        }
        // A server gives each new whistle a new uid, so what an earlier import made of it is known by its bytes.
        if let copy = try member.ownWhistles(sha256: exported.sha256).whistles.first, stored[copy.uid] != nil {
            // Another whistle can have the same bytes, and must not be given this one's solution.
            let isSame: Bool = copy.isPrivate == exported.isPrivate && copy.comments == exported.comments.text
            return .known(copy.id, at: exported.path, additions: isSame ? try merge(exported, into: copy.id) : [])
        }
        let details = WhistleDetails(
            genre: exported.genre, comments: exported.comments, isPrivate: exported.isPrivate)
        let recorded: Recorded = try upload(input, details)
        let id: Whistle.ID = recorded.whistle.id
        // The server goes by the date in the file's tags, which its author may have corrected.
        if let date = exported.facts.recorded, date != recorded.whistle.recorded {
            var edit = WhistleEdit()
            edit.recorded = try TypedDate(date.description)
            _ = try member.edit([id], edit)
        }
        _ = try merge(exported, into: id)
        let warnings: [String] = recorded.warnings + omissions(from: exported)
        return .imported(Recorded(whistle: try member.detail(of: id).whistle, warnings: warnings), from: exported.path)
    }

    /// Adds this person's suggestions and, to their own whistle, the solution. Says what they were.
    private func merge(_ exported: RestoredWhistle, into id: Whistle.ID) throws -> [String] {
        guard exported.solution != nil || !exported.suggestions.isEmpty else { return [] }
        let detail: WhistleDetail = try member.detail(of: id)
        var suggestions: [Suggestion] = detail.suggestions
        for new in exported.suggestions where new.author == person && !suggestions.contains(where: new.isSame) {
            suggestions.append(try member.suggest(new.text, on: id, key: nil))
        }
        let added: Int = suggestions.count - detail.suggestions.count
        let additions: [String] = added > 0 ? [added.counting("suggestion")] : []
        guard person.isNamed(detail.whistle.author), let solution = exported.solution(missingFrom: detail.whistle)
        else {
            return additions
        }
        let accepted: Suggestion? = exported.suggestions.first { $0.uid == solution.suggestionUID }
            .flatMap { suggestions.first(where: $0.isSame) }
        _ = try member.solve(id, accepted.map { .accept($0.id, title: solution.title) } ?? .name(solution.title))
        return additions + ["its solution"]
    }

    private func omissions(from exported: RestoredWhistle) -> [String] {
        let count: Int = exported.suggestions.count { $0.author != person }
        let lost: [String?] = [
            count > 0 ? "\(count.counting("suggestion")) by others" : nil,
            exported.solution.flatMap { $0.author == person ? nil : "the credit to \($0.author)" },
        ]
        let listed: String = lost.compactMap { $0 }.listed()
        return listed.isEmpty ? [] : ["restoring \(listed) needs the store's file"]
    }
}

extension NewSuggestion {
    fileprivate func isSame(as other: Suggestion) -> Bool {
        other.uid == uid || (other.text == text.text && other.author.caseFolded == author.description.caseFolded)
    }
}
