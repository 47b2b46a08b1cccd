import WhistleCore

/// How to identify a recording.
package struct IdentifyRequest: Sendable {
    package static let defaultLimit: Int = 10

    package var listening: Listening
    /// The most songs to rank.
    package var limit: Int

    package init(listening: Listening = .opening, limit: Int = defaultLimit) {
        self.listening = listening
        self.limit = limit
    }

    package init(_ given: Parameters) throws(WhistleError) {
        listening = try Listening(at: given.seconds("at"), seconds: given.seconds("seconds"))
        limit = try given.count("limit") ?? Self.defaultLimit
    }

    package var parameters: Parameters {
        ["at": min(listening.start, Limits.recordingSeconds), "seconds": listening.seconds, "limit": limit]
    }
}
