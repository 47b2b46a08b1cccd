// A build with the static standard library has no Testing module.
#if canImport(Testing)
    import Testing

    /// Runs a test on a store's file, and again with that file behind a real server.
    public struct BothStores: TestTrait, SuiteTrait, TestScoping {
        /// On a suite it holds for each test.
        public var isRecursive: Bool { true }

        /// Runs the test once for each kind of store that this build has.
        public func provideScope(
            for test: Test, testCase: Test.Case?, performing run: @Sendable () async throws -> Void
        ) async throws {
            try await run()
            #if Server && Remote
                guard !test.traits.contains(where: { $0 is FileOnly }) else { return }
                try await ServedStore.$isWanted.withValue(true) { try await run() }
            #endif
        }
    }

    /// Marks a test that is about the file itself, in a suite that runs on both stores.
    public struct FileOnly: TestTrait {}

    extension Trait where Self == BothStores {
        /// Runs the test on a file, and again against a server.
        public static var onBothStores: Self { BothStores() }
    }

    extension Trait where Self == FileOnly {
        /// Leaves the server out.
        public static var fileOnly: Self { FileOnly() }
    }
#endif
