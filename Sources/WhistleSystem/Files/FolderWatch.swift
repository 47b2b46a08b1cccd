import CSystem

/// Sleeps until a file in a folder changes.
package struct FolderWatch: Sendable {
    private let events: File?

    /// Starts watching. Where that is not possible, `wait` only times out.
    package init(_ folder: FilePath) {
        let descriptor: Int32 = whistle_watch_folder(folder.cString)
        events = descriptor < 0 ? nil : File(owning: descriptor, name: folder.description)
    }

    /// Returns after a change since the last call, when one of `others` has input, or when `timeout` has passed.
    package func wait(timeout: Duration, orInputOn others: [File] = []) {
        _ = File.waitForInput(on: (events.map { [$0] } ?? []) + others, timeout: timeout)
        while let pending = try? events?.read(upTo: 4096), !pending.isEmpty {}
    }
}
