import WhistleAudio
import WhistleModel
import WhistleSystem

/// Imports by sending one file after another. What is no audio, or is stored already, never leaves this machine.
package struct RemoteImporter: Importer {
    /// Failures that every later file would meet too, each after its own wait.
    private static let obstacles: [WhistleError.Code] = [.unreachable, .unauthorized, .storeBusy]
    private static let largeBytes: Int = 2 << 20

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
        let walk = FolderWalk(importing: paths, store: nil)
        var done: Int = 0
        var total: Int = walk.outcomes.count + walk.files.count
        var obstacle: WhistleError?
        func note(_ outcome: ImportOutcome) throws {
            done += 1
            try report(outcome, Progress(done: done, total: max(done, total)))
        }
        func attempt(_ step: () throws -> ImportOutcome, otherwise: (any Error) -> ImportOutcome) -> ImportOutcome {
            do {
                return try step()
            } catch {
                if let cause = error as? WhistleError, Self.obstacles.contains(cause.code) { obstacle = cause }
                return otherwise(error)
            }
        }

        for outcome in walk.outcomes { try note(outcome) }
        for folder in walk.bundles {
            var reader: ExportReader
            let restorer: RemoteRestorer
            do {
                reader = try ExportReader(folder, for: member, details)
                restorer = try RemoteRestorer(member: member, audio: audio, upload: upload)
            } catch {
                try note(.failed(PassedOver(path: folder / Manifest.fileName, error: error)))
                continue
            }
            total += reader.whistleCount
            while let entry = reader.next() {
                switch entry {
                case .decided(let outcome): try note(outcome)
                case .whistle(let whistle, _):
                    let outcome: ImportOutcome = attempt {
                        if let obstacle { throw obstacle }
                        return try restorer.restore(whistle)
                    } otherwise: {
                        .failed(PassedOver(path: whistle.path, error: $0))
                    }
                    try note(outcome)
                }
            }
        }
        for found in walk.files { try note(attempt({ try send(found, unless: obstacle) }, otherwise: found.outcome)) }
    }

    private func send(_ found: FolderWalk.Found, unless obstacle: WhistleError?) throws -> ImportOutcome {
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
}
