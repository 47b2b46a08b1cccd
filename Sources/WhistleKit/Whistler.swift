import WhistleAudio
@_exported import WhistleCore
@_exported import WhistleStore
import WhistleSystem

/// One person using one store. Its methods are what a person can do, and they hold the rules on who may.
///
///     let alice = try Whistler(named: "alice", storePath: "whistles.db")
///     let whistle = try alice.record(from: "memo.m4a", genre: "Jazz").whistle
///     try alice.suggest("Take Five", on: whistle.id)
///
/// Every method blocks until it is done, is one transaction as far as others can tell, and may be called from any
/// thread, also while other processes use the store.
public struct Whistler: Sendable {
    package let person: PersonName
    package let environment: Environment
    /// Lifts the rule that only a record's author changes it. It does not reveal private whistles.
    package var overridesOwnership: Bool = false
    let store: Store

    package init(person: PersonName, store: Store, environment: Environment) {
        (self.person, self.store, self.environment) = (person, store, environment)
    }

    /// Takes the name and the store that are not given from the environment, and else from the user's account.
    package init(name: String?, storePath: FilePath?, environment: Environment) throws(WhistleError) {
        let patience: Duration? = environment["WHISTLE_LOCK_TIMEOUT"].flatMap(Double.init).flatMap {
            (0...86_400).contains($0) ? .seconds($0) : nil
        }
        guard let path = storePath ?? environment.path("WHISTLE_STORE") ?? Self.defaultStorePath(environment) else {
            throw .usage("there is no home folder to keep the store in", remedy: "Name a file with --store.")
        }
        guard !path.bytes.isEmpty else { throw .usage("the store's path is empty") }
        self.init(
            person: try PersonName(name ?? environment["WHISTLE_USER"] ?? Self.loginName(environment)),
            store: Store(path: path, patience: patience ?? Store.defaultPatience), environment: environment)
    }

    package var storePath: FilePath { store.path }

    package var audio: AudioTools { AudioTools(environment: environment) }

    private static func loginName(_ environment: Environment) -> String {
        environment["LOGNAME"] ?? environment["USER"] ?? CurrentProcess.account?.name ?? "user \(CurrentProcess.userID)"
    }

    private static func defaultStorePath(_ environment: Environment) -> FilePath? {
        environment.baseFolder("XDG_DATA_HOME", fallback: ".local/share").map { $0 / "whistle/whistle.db" }
    }
}
