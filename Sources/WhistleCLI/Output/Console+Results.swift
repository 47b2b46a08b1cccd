import WhistleKit
import WhistleSystem

// What several commands print.
extension Console {
    /// Prints a new whistle, and what the store can say about it.
    func announce(_ recorded: Recorded, by member: any Member) throws {
        let whistle: Whistle = recorded.whistle
        for warning in recorded.warnings { warn(warning) }
        try present(
            whistle, records: [[whistle.id]], saying: "Saved whistle \(whistle.id, .bold) (\(whistle.brief)).")
        // The whistle is safe, so nothing may fail now. Only a person waits for a search of any number of tunes.
        guard let hints = try? member.hints(for: whistle.id, isQuick: !File.standardError.isTerminal) else { return }
        if let match = hints.match {
            note("That sounds like \(match.fullTitle, .green)\(match.fullTitle.fullStop)")
        }
        if let other = hints.soundalikes.first {
            note("Whistle \(other, .bold) sounds like the same tune, and is not solved yet.")
        }
    }

    func pointToNextPage(_ cursor: String?) {
        guard let cursor, !wantsJSON else { return }
        note(lines: [Text("For the next page, add: --after \(cursor)", .dim)])
    }

    /// Prints a script or a page as it is, or as one member of a JSON object.
    func print(document: String, key: String) throws {
        try wantsJSON ? print(json: [key: document]) : print(fragment: Array(document.utf8))
    }

    func warn(ifLoopback link: String) {
        guard ServerAddress(stored: link).isLoopback else { return }
        warn(
            "this link works only on this computer. Other devices need an address that they can reach, from `invite --url`."
        )
    }

    func warn(ifUnencrypted address: ServerAddress) {
        guard !address.isEncrypted, !address.isLoopback else { return }
        warn("\(address) is plain HTTP, so others on the network can read your token and all that you send")
    }

    func present(played id: Identifier<some Any>) throws { try present(["played": id], records: []) { _ in [] } }
}
