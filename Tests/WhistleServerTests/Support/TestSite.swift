#if Server
    import AudioTestSupport
    import Synchronization
    import WhistleKit
    import WhistleSystem

    @testable import WhistleServer

    /// A server in this process, on a new store to which alice and bob are invited.
    final class TestSite: Sendable {
        private final class Shared: Sendable {
            let isRunning = Atomic(true)
            let warnings = Mutex<[String]>([])
        }

        /// A short WAV.
        static let memo = Tones([700], noteLength: 0.2).clip(sampleRate: 8_000).wav

        let folder: TestFolder
        let server: WebServer
        let stranger: Client
        let alice: Client
        let bob: Client
        private let shared = Shared()

        init(isPublic: Bool, limits: ServerLimits) throws {
            folder = try TestFolder()
            let file = StoreFile(path: FilePath(folder["whistle.db"]), environment: .current)
            let tokens = try ["alice", "bob"].map {
                try file.roster.invite(PersonName($0), at: nil, mayExist: false).token
            }
            server = try WebServer(
                ServerOptions(listen: "127.0.0.1:0", isPublic: isPublic, tls: nil), store: file, limits: limits
            ) { [shared] warning in shared.warnings.withLock { $0.append(warning) } }
            stranger = Client(address: server.address)
            (alice, bob) = (stranger.bearing(tokens[0]), stranger.bearing(tokens[1]))
            Threads.detach { [shared, server] in
                while shared.isRunning.load(ordering: .relaxed) { server.tend(orUntilInputOn: []) }
            }
        }

        deinit {
            shared.isRunning.store(false, ordering: .relaxed)
            server.stop()
        }

        var store: String { folder["whistle.db"] }
        var warnings: [String] { shared.warnings.withLock { $0 } }

        /// Someone at the command line, with a connection of their own.
        func local(_ name: String = "alice") throws -> Whistler { try Whistler(named: name, storePath: store) }

        var file: StoreFile { StoreFile(path: FilePath(store), environment: .current) }

        func member(_ name: String = "alice") throws -> FileMember { file.member(try PersonName(name)) }

        /// Returns the token.
        func invite(_ name: String) throws -> String {
            try file.roster.invite(PersonName(name), at: nil, mayExist: true).token
        }

        func revoke(_ name: String) throws { _ = try file.host.revoke(PersonName(name)) }

        @discardableResult
        func record(
            _ sound: [UInt8] = memo, by name: String = "alice", genre: String? = nil, comments: String = "",
            isPrivate: Bool = false
        ) throws -> Whistle.ID {
            let path = try folder.write(sound, to: "memo.wav")
            return try local(name).record(from: path, genre: genre, comments: comments, isPrivate: isPrivate).whistle.id
        }

        /// Adds the starter tunes, and returns a WAV of one of them, whistled.
        func addTunes(whistling title: String) throws -> [UInt8] {
            let me = try member()
            _ = try file.tuneLibrary.add(from: [], starter: true) { _ in }
            let tune = try me.tunes(matching: SearchWords(title), after: nil, limit: 1).tunes[0]
            let sound = try File.scratch()
            _ = try me.detail(ofTune: tune.id).whistle(from: 0, seconds: 10, as: .wav, using: file.audio, into: sound)
            return try sound.read(sound.status().size, at: 0)
        }
    }

    /// Runs `body` while a new site is up. By default it waits long: a busy test machine must not pass for a busy store.
    func withSite(
        isPublic: Bool = false, limits: ServerLimits = ServerLimits(wait: .seconds(120)),
        _ body: (TestSite) throws -> Void
    ) throws {
        let site = try TestSite(isPublic: isPublic, limits: limits)
        try withExtendedLifetime(site) { try body(site) }
    }
#endif
