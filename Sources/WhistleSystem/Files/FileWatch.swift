import CSystem

/// Sleeps until a file may have changed. It watches the file's folder, so the file may be missing or get replaced.
package struct FileWatch: Sendable {
    /// A file on a network gives no word of changes, so no wait is longer than this.
    private static let longestWait: Duration = .milliseconds(750)

    private let events: File?

    /// Starts watching. Where that is not possible, `wait` only times out.
    package init(_ file: FilePath) {
        let folder: FilePath = (file.resolved ?? file).parent
        let descriptor: Int32 = whistle_watch_folder(folder.cString)
        events = descriptor < 0 ? nil : File(owning: descriptor, name: folder.description)
    }

    /// Returns after a change since the last call, when one of `others` has input, or within a second.
    package func wait(orInputOn others: [File] = []) {
        _ = File.waitForInput(on: (events.map { [$0] } ?? []) + others, timeout: Self.longestWait)
        // Reading until nothing is left would never end beside a file that is written without a pause.
        _ = try? events?.read(upTo: 1 << 16)
    }
}
