import WhistleClient
import WhistleModel
import WhistleSystem

/// The tokens that a person has for servers, in a file that they alone can read.
package struct Logins: Sendable {
    private struct Contents: Codable {
        /// By the key of the server's address.
        var tokens: [String: String] = [:]
        var defaultServer: ServerAddress?
    }

    /// The variable that gives a script its token.
    package static let tokenVariable: String = "WHISTLE_TOKEN"

    private static let byteLimit: Int = 1 << 20

    private let environment: Environment
    private let path: FilePath?

    package init(environment: Environment) {
        self.environment = environment
        path = environment.baseFolder("XDG_CONFIG_HOME", fallback: ".config").map { $0 / "whistle/logins.json" }
    }

    /// Checks the link with its server, keeps its token, and says whose it is. A link that works once is traded first.
    package func logIn(with link: InvitationLink, asDefault: Bool) throws -> (person: PersonName, addsDevice: Bool) {
        func member(_ token: String) -> RemoteMember {
            RemoteMember(of: link.address, token: token, claiming: nil, environment: environment)
        }
        do {
            let person: PersonName = try member(link.token).person
            guard person != .nobody else {
                throw WhistleError(.unauthorized, "\(link.address) does not know this link")
            }
            try keep(link.token, for: link.address, asDefault: asDefault)
            return (person, false)
        } catch let error as WhistleError where error.code == .unauthorized {
            let joined: Joined = try member(link.token).join()
            // The first use of the secret ends the link, so it must be on the disk by then.
            try keep(joined.token, for: link.address, asDefault: asDefault)
            return (try member(joined.token).person, !joined.isNew)
        }
    }

    private func keep(_ token: String, for address: ServerAddress, asDefault: Bool) throws {
        var contents: Contents = try read()
        contents.tokens[address.key] = token
        if asDefault { contents.defaultServer = address }
        try write(contents)
    }

    /// Forgets the token for a server, which then is not the default either. With nil it takes the only one there is.
    package func logOut(of named: ServerAddress?) throws -> ServerAddress {
        var contents: Contents = try read()
        let known: [String] = contents.tokens.keys.sorted()
        guard named != nil || known.count <= 1 else {
            throw WhistleError.usage("you are logged in to \(known.listed())", remedy: "Name one of them.")
        }
        guard let address = named ?? known.first.map(ServerAddress.init(stored:)),
            contents.tokens.removeValue(forKey: address.key) != nil
        else {
            throw WhistleError(.notFound, "you are not logged in to \(named?.description ?? "any server")")
        }
        if contents.defaultServer?.key == address.key { contents.defaultServer = nil }
        try write(contents)
        return address
    }

    func token(for address: ServerAddress) throws(WhistleError) -> String? {
        if let token = environment[Self.tokenVariable] { return token.trimmed }
        return try read().tokens[address.key]
    }

    func defaultServer() throws(WhistleError) -> ServerAddress? { try read().defaultServer }

    private func read() throws(WhistleError) -> Contents {
        guard let path, FileSystem.exists(path) else { return Contents() }
        do {
            return try Contents.decoded(fromJSON: File(reading: path).readToEnd(limit: Self.byteLimit) ?? [])
        } catch {
            throw WhistleError(
                .badFile, "cannot read the logins in \(path): \(PassedOver(path: path, error: error).reason)",
                remedy: "Mend or delete that file.")
        }
    }

    private func write(_ contents: Contents) throws {
        guard let path else { throw WhistleError(.system, "there is no home folder to keep a login in") }
        try FileSystem.createFolder(path.parent, mode: 0o700)
        try StagedFile.write(path.resolved ?? path, replacing: true, permissions: 0o600) { file in
            try file.write(contents.jsonBytes())
        }
    }
}
