import WhistleAudio
import WhistleModel
import WhistleStore
import WhistleSystem

/// One connection to a store's file. Whoever has it can act as any member, and as the store's owner.
///
/// Nothing is opened or created until it is needed. Threads that share one take turns.
package struct StoreFile: Sendable {
    package static var formatVersion: Int { Store.formatVersion }

    package let audio: AudioTools
    private(set) var store: Store
    let outlines: OutlineCache = OutlineCache()

    /// The default store and its folder are closed to other users.
    package init(path: FilePath, isDefault: Bool = false, environment: Environment) {
        store = Store(path: path, patience: environment.lockTimeout ?? Store.defaultPatience, isPrivate: isDefault)
        audio = AudioTools(environment: environment)
    }

    package var path: FilePath { store.path }

    /// Another connection to the same file, which waits this long for a lock.
    package func reconnected(patience: Duration) -> StoreFile {
        var other: StoreFile = self
        other.store = Store(path: path, patience: patience, isPrivate: store.isPrivate)
        return other
    }

    /// Pauses between two of many writes, so that those who wait get their turn.
    package func yield() { store.yield() }

    package func member(_ person: PersonName, overridingOwnership: Bool = false) -> FileMember {
        FileMember(person: person, file: self, overridesOwnership: overridingOwnership)
    }

    package var roster: Roster { Roster(store: store) }
    package var upkeep: Upkeep { Upkeep(file: self) }
    package var songLibrary: SongLibrary { SongLibrary(file: self) }
    package var tuneLibrary: TuneLibrary { TuneLibrary(store: store) }

    /// A number that rises with each new song, tune and solution.
    package func libraryAdditions() throws -> Int { try store.read { try $0.libraryAdditions() } }

    /// The newest unsolved whistles, each with its author.
    package func waitingWhistles(limit: Int) throws -> [(id: Whistle.ID, author: PersonName)] {
        try store.read { try $0.waitingWhistles(limit: limit) }
    }

    var melodies: Melodies { Melodies(file: self) }

    /// A recording's original bytes in a file without a name.
    func scratchCopy(of stored: StoredAudio) throws -> File {
        let copy = try File.scratch()
        try store.stream(stored) { try copy.write($0) }
        return copy
    }
}
