/// Where a scan gets one pack of outlines.
///
/// Fresh memory costs more than a coarse scan does, so a single search of a large store is quickest when it reads each
/// pack as it comes to it, and drops it before the next.
package struct PackSource: Sendable {
    let lineCount: Int
    let stepCount: Int
    /// It may be called on any thread, and gives nil for a pack that has gone.
    let read: @Sendable () -> OutlinePack?

    /// A pack that is in memory.
    package init(_ pack: OutlinePack) {
        lineCount = pack.extents.count
        stepCount = pack.steps.count
        read = { pack }
    }

    /// A pack of about so many tunes and bytes, which is read for each scan.
    package init(tunes: Int, bytes: Int, read: @escaping @Sendable () -> OutlinePack?) {
        lineCount = tunes
        stepCount = bytes
        self.read = read
    }
}
