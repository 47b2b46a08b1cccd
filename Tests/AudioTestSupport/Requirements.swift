// A build with the static standard library has no Testing module.
#if canImport(Testing)
    import Foundation
    import Testing

    extension Trait where Self == ConditionTrait {
        /// Skips the test, saying why, unless every program is installed. `WHISTLE_TEST_EVERYTHING=1` forbids the skip.
        public static func requires(_ programs: String...) -> Self { requires(programs) }

        /// Skips the test, saying why, unless every program is installed. `WHISTLE_TEST_EVERYTHING=1` forbids the skip.
        public static func requires(_ programs: [String]) -> Self {
            let missing = programs.filter { !Programs.isInstalled($0) }
            let isForced = ProcessInfo.processInfo.environment["WHISTLE_TEST_EVERYTHING"] == "1"
            return .enabled(if: missing.isEmpty || isForced, "needs \(missing.joined(separator: ", ")), not installed")
        }
    }
#endif
