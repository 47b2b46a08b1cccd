import WhistleAudio
import WhistleModel
import WhistleSystem

/// Imports by sending one file after another. What is no audio, or is stored already, never leaves this machine.
///
/// The whistles of an export come by what a member may do there: nothing is stored in another's name.
struct RemoteImporter: Importer {
    /// Failures that every later file would meet too, each after its own wait.
    private static let obstacles: [WhistleError.Code] = [.unreachable, .unauthorized, .storeBusy]
    private static let largeBytes: Int = 2 << 20

    private let member: any Member
    private let person: PersonName
    private let details: WhistleDetails
    private let audio: AudioTools
    private let sending: (Progress) -> Void
    private var obstacle: WhistleError?
    /// The server's whistles by uid, oldest first. They are listed only for an export.
    private var stored: [String: [(id: Whistle.ID, author: String)]]?

    init(member: any Member, details: WhistleDetails, audio: AudioTools, sending: @escaping (Progress) -> Void) throws {
        // This fails at once for a server that is out of reach, or a person who is not logged in.
        _ = try member.subscriptions()
        try member.checkBeforeRecording(details)
        person = try member.person
        self.member = member
        self.details = details
        self.audio = audio
        self.sending = sending
    }

    mutating func take(_ items: [ImportItem], report: (ImportOutcome) throws -> Void) throws {
        for item in items { try report(outcome(of: item)) }
    }

    private mutating func outcome(of item: ImportItem) -> ImportOutcome {
        do {
            return switch item {
            case .file(let found): try send(found)
            case .exported(let whistle, let occurrence): try restore(whistle, occurrence: occurrence)
            case .decided(let outcome): outcome
            }
        } catch {
            if let cause = error as? WhistleError, Self.obstacles.contains(cause.code) { obstacle = cause }
            return item.outcome(of: error)
        }
    }

    private func send(_ found: FolderWalk.Found) throws -> ImportOutcome {
        let input: AudioInput = try found.input()
        try input.requireAudio(using: audio)
        if let obstacle { throw obstacle }
        if let known = try member.ownWhistles(sha256: input.hash(using: audio)).whistles.first {
            return .known(known.id, at: found.path, additions: [])
        }
        return .imported(try upload(input, details), from: found.path)
    }

    private func upload(_ input: AudioInput, _ details: WhistleDetails) throws -> Recorded {
        try member.record(input, details, key: nil, sending: input.size < Self.largeBytes ? { _ in } : sending)
    }

    private func listWhistles() throws -> [String: [(id: Whistle.ID, author: String)]] {
        var found: [String: [(id: Whistle.ID, author: String)]] = [:]
        try member.forEachBatch(of: WhistleQuery(), after: nil) {
            for whistle in $0 { found[whistle.uid, default: []].append((whistle.id, whistle.author)) }
        }
        return found.mapValues { $0.sorted { $0.id < $1.id } }
    }

    /// Stores a whistle of this person's own, or adds what is missing to one that the server has.
    private mutating func restore(_ exported: RestoredWhistle, occurrence: Int) throws -> ImportOutcome {
        if let obstacle { throw obstacle }
        if stored == nil { stored = try listWhistles() }
        let input: AudioInput = try exported.input(using: audio)
        // Anyone can upload under any uid, which must not keep this person's own whistle out.
        let namesakes: [Whistle.ID] = (stored?[exported.uid] ?? []).filter {
            exported.author != person || person.isNamed($0.author)
        }.map(\.id)
        if let id = namesakes.dropFirst(occurrence).first {
            return .known(id, at: exported.path, additions: try merge(exported, into: id))
        }
        guard exported.author == person else {
            throw WhistleError(.needsFile, "it is by \(exported.author), and restoring that needs the store's file")
        }
        guard exported.originals.isEmpty else {
            throw WhistleError(
                .needsFile, "it is a clip of someone else's whistle, and restoring that needs the store's file")
        }
        var own = WhistleDetails(genre: exported.genre, comments: exported.comments, isPrivate: exported.isPrivate)
        own.uid = try UID(exported.uid)
        own.batch = details.batch
        let recorded: Recorded = try upload(input, own)
        let id: Whistle.ID = recorded.whistle.id
        stored?[exported.uid, default: []].append((id, recorded.whistle.author))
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

    /// Adds this person's suggestions and remarks and, to their own whistle, the rejections and the solution. Says what they were.
    private func merge(_ exported: RestoredWhistle, into id: Whistle.ID) throws -> [String] {
        guard exported.solution != nil || !exported.suggestions.isEmpty else { return [] }
        let detail: WhistleDetail = try member.detail(of: id)
        var suggestions: [Suggestion] = detail.conversation
        var rejected: [SongTitle] = []
        for new in exported.suggestions {
            let namesakes: [Suggestion] = suggestions.filter { $0.uid == new.uid }
            guard !namesakes.contains(where: { new.author != person || person.isNamed($0.author) }) else { continue }
            let isRuledOut: Bool = !new.isRemark && suggestions.contains { $0.isRejected && $0.guesses(new.text.text) }
            if new.isRejected, detail.whistle.solution == nil { rejected.append(new.text) }
            guard new.author == person, !isRuledOut else { continue }
            let words = try Guess(text: new.text, uid: UID(new.uid))
            suggestions.append(
                try new.isRemark ? member.remark(words, on: id, key: nil) : member.suggest(words, on: id, key: nil))
        }
        for title in rejected where person.isNamed(detail.whistle.author) {
            _ = try member.reject(RejectionChange(suggestionID: nil, title: title, undoes: false), on: id)
        }
        let added: Int = suggestions.count - detail.conversation.count
        let additions: [String] = added > 0 ? [added.counting("suggestion")] : []
        guard person.isNamed(detail.whistle.author), let solution = exported.solution(missingFrom: detail.whistle)
        else {
            return additions
        }
        let accepted: Suggestion? = suggestions.first { !$0.isRemark && $0.uid == solution.suggestionUID }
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
