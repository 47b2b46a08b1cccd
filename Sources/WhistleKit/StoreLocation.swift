import WhistleClient
import WhistleModel
import WhistleSystem

/// Where a store is.
package enum StoreLocation: Sendable, CustomStringConvertible {
    case file(FilePath, isDefault: Bool)
    case server(ServerAddress)

    /// The store that is named; else that of `WHISTLE_STORE`, the default server, or the file in the home folder.
    package init(_ named: FilePath?, environment: Environment) throws(WhistleError) {
        if let given = named ?? environment.path("WHISTLE_STORE") {
            try self.init(given)
        } else if let address = try Logins(environment: environment).defaultServer() {
            self = .server(address)
        } else if let data = environment.baseFolder("XDG_DATA_HOME", fallback: ".local/share") {
            self = .file(data / "whistle/whistle.db", isDefault: true)
        } else {
            throw WhistleError(.usage, "there is no home folder to keep the store in", remedy: .chooseAStore)
        }
    }

    private init(_ given: FilePath) throws(WhistleError) {
        guard !given.bytes.isEmpty else { throw .usage("the store's path is empty") }
        let text: String = given.description
        let scheme: Substring = text.prefix(while: \.isLetter)
        guard !scheme.isEmpty, text.dropFirst(scheme.count).hasPrefix("://") else {
            guard !Self.isHostAndPort(text) || FileSystem.exists(given) else {
                throw .usage(
                    "\(text.quoted) looks like a server without http:// or https://",
                    remedy: "Write its whole address, or ./\(text) for a file.")
            }
            self = .file(given, isDefault: false)
            return
        }
        guard !text.contains(Invitation.pathPrefix) else {
            throw WhistleError(.usage, "that is an invitation link, not the address of a store", remedy: .logIn)
        }
        self = .server(try ServerAddress(text))
    }

    private static func isHostAndPort(_ text: String) -> Bool {
        guard let colon = text.lastIndex(of: ":"), !text.dropLast().contains("/") else { return false }
        return UInt16(text[colon...].dropFirst().prefix { $0 != "/" }) != nil
    }

    package var path: FilePath? {
        if case .file(let path, _) = self { path } else { nil }
    }

    package var address: ServerAddress? {
        if case .server(let address) = self { address } else { nil }
    }

    package var description: String { path?.description ?? address?.description ?? "" }

    /// Whoever is acting here. On a file that is `name`, else `WHISTLE_USER`, else the login name. On a server the token
    /// says who it is, and a `name` of someone else is refused.
    package func member(named name: String?, environment: Environment) throws(WhistleError) -> any Member {
        switch self {
        case .file(let path, let isDefault):
            StoreFile(path: path, isDefault: isDefault, environment: environment).member(
                try PersonName(name, environment: environment))
        case .server(let address):
            RemoteMember(
                of: address, token: try Logins(environment: environment).token(for: address),
                claiming: try name.map(PersonName.init(_:)), environment: environment)
        }
    }
}

extension PersonName {
    /// The name that is given, else `WHISTLE_USER`, else the login name.
    package init(_ given: String?, environment: Environment) throws(WhistleError) {
        let named: String? = given ?? environment["WHISTLE_USER"] ?? environment["LOGNAME"] ?? environment["USER"]
        try self.init(named ?? CurrentProcess.account?.name ?? "user \(CurrentProcess.userID)")
    }
}
