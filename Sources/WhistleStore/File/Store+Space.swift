import WhistleCore
import WhistleSystem

/// Getting out of a full disk. Each step needs well under `roomToDelete` for its journal, and makes room for the next.
extension Store {
    /// The free space in which any recording can be deleted.
    static let roomToDelete: Int = 1 << 20
    /// 8 MB of pages, like the audio of one transaction.
    private static let largestStep: Int = 512

    /// Gives back the space of staged audio that no whistle came to use.
    package func discard(_ audio: IncomingAudio) {
        guard let id = audio.staged, (try? read { try $0.audio(id) }) == nil else { return }
        try? write { try $0.abandon(id) }
        sweep()
    }

    /// Erases the audio that deletes and interrupted imports left, in short transactions.
    ///
    /// It gives up at a failure, which must not stand in the way of a save: the next writer tries again.
    package func sweep() {
        while (try? read { try $0.hasUnusedAudio() }) == true, (try? write { try $0.eraseSomeUnusedAudio() }) != nil {
            yield()
        }
    }

    /// Gives the pages that the last write left free back to the disk, in steps that fit the room there is.
    ///
    /// It gives up at any other failure, and the next write goes on.
    func shrink() {
        var step: Int = Self.largestStep
        var isUnfinished: Bool = true
        while isUnfinished, step > 0 {
            yield()
            do {
                isUnfinished = try connected { database in
                    try database.shrink(by: step)
                    return database.vacuum.isUnfinished
                }
                step = min(step * 2, Self.largestStep)
            } catch {
                guard (error as? WhistleError)?.code == .diskFull else { return }
                step /= 4
            }
        }
    }
}
