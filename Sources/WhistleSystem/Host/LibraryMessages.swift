import CSystem

/// What C libraries print to `stderr` of their own accord.
package enum LibraryMessages {
    /// Runs `body`, and drops what C code prints to `stderr` on this thread meanwhile. Other threads are still heard.
    package static func muted<Result>(_ body: () -> Result) -> Result {
        whistle_mute_stderr(1)
        defer { whistle_mute_stderr(0) }
        return body()
    }
}
