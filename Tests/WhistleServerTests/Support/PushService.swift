import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleSystem

/// A push service on loopback, which checks and decrypts what it is sent with a library that we do not use.
struct PushService {
    static let isInstalled = (try? Programs.run("sh", ["-c", "/usr/bin/python3 -c 'import cryptography'"])) != nil

    let host: String
    private let keys: JSON
    private let program: RunningProgram
    private let sandbox: Sandbox

    init(in sandbox: Sandbox) throws {
        try sandbox.shell(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout push.key -out push.pem "
                + "-subj /CN=push -addext subjectAltName=IP:127.0.0.1"
        ).succeeded()
        var python = sandbox
        python.launcher = ["/usr/bin/python3", Sandbox.checkout + "/Tests/Helpers/push_service.py"]
        let program = try python.start(["push.pem", "push.key"])
        try waitUntil("the push service listens") { program.output.hasSuffix("\n") || !program.isRunning }
        let greeting = try JSON(parsing: Array(program.output.utf8))
        (host, keys) = ("127.0.0.1:\(greeting["port"].int)", greeting["keys"])
        (self.program, self.sandbox) = (program, sandbox.with(["SSL_CERT_FILE": sandbox.folder["push.pem"]]))
    }

    /// Starts a server that may push to this service.
    func serve() throws -> (RunningProgram, address: String) { try sandbox.serve("--push-host", host) }

    /// What a browser would give the page. The path ends in the statuses to answer with.
    func subscription(_ path: String) -> JSON {
        .object(["endpoint": "https://\(host)/\(path)", "expirationTime": JSON.null, "keys": keys])
    }

    /// Waits until there have been `count` pushes to `path`, and returns all of them.
    func pushes(to path: String, count: Int) throws -> [JSON] {
        func found() -> [JSON] {
            program.output.split(separator: "\n").compactMap { try? JSON(parsing: Array($0.utf8)) }
                .filter { $0["path"].string == "/" + path }
        }
        try waitUntil("\(count) pushes to \(path): \(program.errors)") { found().count >= count }
        return found()
    }
}

extension Trait where Self == ConditionTrait {
    static var requiresPushService: Self {
        .enabled(
            if: PushService.isInstalled || Environment.current["WHISTLE_TEST_EVERYTHING"] == "1",
            "needs Python's cryptography library")
    }
}
