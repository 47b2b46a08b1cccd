/// What a client needs to know before it does anything: who it is, and what the server takes.
package struct Session: Sendable, Codable {
    package struct Sizes: Sendable, Codable {
        let uploadBytes: Int
        var commentsLength: Int = Limits.commentsLength
        var titleLength: Int = Limits.titleLength
    }

    /// Rises with each release that adds routes which the command line needs.
    package static let currentAPI: Int = 2

    /// Nil for a stranger.
    package let name: String?
    @OmittedWhenFalse package private(set) var isHost: Bool
    package let isPublic: Bool
    package let genres: [String]
    package let limits: Sizes
    package let version: String
    /// Nil from release 1.
    package let api: Int?

    private enum CodingKeys: String, CodingKey {
        case name, genres, limits, version, api
        case isHost = "host"
        case isPublic = "public"
    }

    package init(name: String?, isHost: Bool, isPublic: Bool, genres: [String], uploadBytes: Int) {
        self.name = name
        self.isPublic = isPublic
        self.genres = genres
        limits = Sizes(uploadBytes: uploadBytes)
        version = Release.version
        api = Self.currentAPI
        self.isHost = isHost
    }
}
