/// What a client needs to know before it does anything: who it is, and what the server takes.
package struct Session: Sendable, Codable {
    package struct Sizes: Sendable, Codable {
        let uploadBytes: Int
        var commentsLength: Int = Limits.commentsLength
        var titleLength: Int = Limits.titleLength
    }

    /// Nil for a stranger.
    package let name: String?
    @OmittedWhenFalse package private(set) var isHost: Bool
    package let isPublic: Bool
    package let genres: [String]
    package let limits: Sizes
    package let version: String
    /// Rises with each release that adds routes.
    private var api: Int = 3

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
        self.isHost = isHost
    }
}
