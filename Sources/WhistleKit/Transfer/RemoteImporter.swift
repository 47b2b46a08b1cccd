import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleSystem

/// Imports by sending one file after another. What is no audio, or is stored already, never leaves this machine.
package struct RemoteImporter: Importer {
    /// Failures that every later file would meet too, each after its own wait.
    private static let obstacles: [WhistleError.Code] = [.unreachable, .unauthorized, .storeBusy]
    private static let largeBytes: Int = 2 << 20
    private static let exportRefusal: String =
        "an export keeps other people's names and dates, so restoring one needs the store's file"

    private let member: any Member
    private let details: WhistleDetails
    private let audio: AudioTools
    /// Is told how many bytes of a large file have gone.
    private let sending: (Progress) -> Void

    package init(member: any Member, details: WhistleDetails, audio: AudioTools, sending: @escaping (Progress) -> Void)
    {
        self.member = member
        self.details = details
        self.audio = audio
        self.sending = sending
    }

    package func importFiles(_ paths: [FilePath], report: (ImportOutcome, Progress) throws -> Void) throws {
        // This fails at once for a server that is out of reach, or a person who is not logged in.
        _ = try member.subscriptions()
        try member.checkBeforeRecording(details)
        let walk: FolderWalk = FolderWalk(importing: paths, store: nil)
        let decided: [ImportOutcome] =
            walk.outcomes
            + walk.bundles.map { .failed(PassedOver(path: $0 / Manifest.fileName, reason: Self.exportRefusal)) }
        var done: Int = 0
        func note(_ outcome: ImportOutcome) throws {
            done += 1
            try report(outcome, Progress(done: done, total: decided.count + walk.files.count))
        }

        for outcome in decided { try note(outcome) }
        var obstacle: WhistleError?
        for found in walk.files {
            let outcome: ImportOutcome
            do {
                outcome = try send(found, unless: obstacle)
            } catch {
                if let cause = error as? WhistleError, Self.obstacles.contains(cause.code) { obstacle = cause }
                outcome = found.outcome(of: error)
            }
            try note(outcome)
        }
    }

    private func send(_ found: FolderWalk.Found, unless obstacle: WhistleError?) throws -> ImportOutcome {
        let input: AudioInput = try found.input()
        try input.requireAudio(using: audio)
        if let obstacle { throw obstacle }
        if let known = try member.ownWhistles(sha256: input.hash(using: audio)).whistles.first {
            return .known(known.id, at: found.path, additions: [])
        }
        return .imported(
            try member.record(input, details, key: nil, sending: input.size < Self.largeBytes ? { _ in } : sending),
            from: found.path)
    }
}
