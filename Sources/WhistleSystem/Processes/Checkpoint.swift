/// A place in long work at which whoever started it may hold it up, or end it.
///
///     try Checkpoint.handled(by: { if hasHungUp { throw Gone() } }) { try convert(recording) }
///
/// A handler holds for the work on its own thread. Where there is none, as at the command line, nothing happens.
package enum Checkpoint {
    @TaskLocal private static var handler: (@Sendable () throws -> Void)?

    /// Runs the handlers, the outermost first. It may block, so the caller should hold no lock.
    package static func pass() throws { try handler?() }

    /// Runs `work`, and `added` at each checkpoint that it passes.
    package static func handled<Result>(by added: @escaping @Sendable () throws -> Void, _ work: () throws -> Result)
        throws -> Result
    {
        let outer: (@Sendable () throws -> Void)? = handler
        let both: @Sendable () throws -> Void = {
            try outer?()
            try added()
        }
        return try $handler.withValue(both, operation: work)
    }
}
