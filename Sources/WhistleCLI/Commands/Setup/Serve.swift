import WhistleKit
import WhistleSystem

enum Serve: Command {
    private static let listen: Option = Option(
        "listen", value: "HOST:PORT", "Where to listen; 127.0.0.1:8080 by default")
    private static let isPublic: Option = Option(
        "public", "Let anyone read and listen; writing still needs an invitation")
    private static let certificate: Option = Option(
        "tls-cert", value: "FILE", "Serve HTTPS with this PEM certificate", completion: .files)
    private static let key: Option = Option(
        "tls-key", value: "FILE", "The certificate's private key", completion: .files)
    private static let pushHost: Option = Option(
        "push-host", value: "HOST", "Push notifications through this service too", repeats: true)

    /// The server is a program of its own, so that no other command waits for its libraries to load.
    static let programName: FilePath = "whistle-serve"

    static let declaration: Declaration = Declaration(
        name: "serve", summary: "Serve the store to browsers and scripts",
        discussion: "It prints its address once it listens. Only people with a link from invite get in.",
        options: [listen, isPublic, certificate, key, pushHost],
        examples: ["serve", "serve --listen 0.0.0.0:8443 --tls-cert cert.pem --tls-key key.pem"])

    /// The server's file, which stands beside this program's.
    static var program: FilePath? {
        CurrentProcess.executable.map { $0.parent / programName }.flatMap { FileSystem.isProgram($0) ? $0 : nil }
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let files: [FilePath] = [certificate, key].compactMap(arguments.path)
        guard files.count != 1 else { throw WhistleError.usage("--tls-cert and --tls-key go together") }
        let options = try ServerOptions(
            listen: arguments.text(listen), isPublic: arguments.has(isPublic),
            tls: files.isEmpty ? nil : (files[0], files[1]), pushHosts: arguments.texts(pushHost))
        let console: Console = context.console
        let store: StoreFile = try context.storeFile()
        guard let server = context.server else { return try handOver() }
        try server(options, store) { address in
            try console.present(["url": address], records: [[address]]) { _ in [Text(address)] }
            console.hint("`whistle invite NAME` makes a link for someone. Ctrl-C stops the server.")
        } _: {
            console.warn($0)
        }
    }

    private static func handOver() throws {
        guard let program = Self.program, program != CurrentProcess.executable else {
            throw WhistleError(
                .missingTool, "this build of whistle has no server",
                remedy: "`make build` includes it; or install libmicrohttpd-dev and run `swift build --traits Server`.")
        }
        try CurrentProcess.replace(with: program, arguments: CurrentProcess.arguments)
    }
}
