import ProgramTestSupport
import WhistleModel

/// A headless Chromium with a profile of its own, worked through WebDriver. It ends with the last reference to it.
final class Browser {
    /// The key under which WebDriver names an element.
    private static let elementKey = "element-6066-11e4-a52e-4f735466cecf"

    private let driver: RunningProgram
    private let client: Client
    private let session: String

    /// Its microphone plays the WAV file at `microphone`, over and over.
    init(in sandbox: Sandbox, microphone: String) throws {
        let (driver, port) = try Self.startDriver(in: sandbox)
        client = Client(port: port)
        let arguments = [
            "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
            "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream",
            "--use-file-for-fake-audio-capture=\(microphone)",
        ]
        let phone = JSON.object(["deviceMetrics": JSON.object(["width": 375, "height": 740, "touch": false])])
        let wishes = JSON.object([
            "goog:chromeOptions": JSON.object(["args": arguments, "mobileEmulation": phone]),
            "goog:loggingPrefs": JSON.object(["browser": "SEVERE"]),
        ])
        let reply = try client("POST /session", ["capabilities": JSON.object(["alwaysMatch": wishes])])
        guard let id = reply.json["value"]["sessionId"].string else { throw Unexpected("no browser: \(reply.text)") }
        (self.driver, session) = (driver, "/session/\(id)")
    }

    deinit { _ = try? client("DELETE \(session)") }

    func open(_ address: String) throws { try command("url", ["url": address]) }

    func reload() throws { try command("refresh") }

    /// The value of a JavaScript expression, in which `$` finds an element.
    func value(of expression: String) throws -> JSON {
        let script = "const $ = (selector) => document.querySelector(selector); return \(expression)"
        return try command("execute/sync", ["script": script, "args": [JSON]()])
    }

    func wait(until expression: String) throws {
        try waitUntil("\(expression), on a page that says: \((try? text(of: "body")) ?? "")") {
            try value(of: "Boolean(\(expression))").bool == true
        }
    }

    func wait(for words: String, in selector: String = "main") throws {
        try wait(until: "$(\(selector.json.text))?.innerText.includes(\(words.json.text))")
    }

    func text(of selector: String) throws -> String? { try value(of: "$(\(selector.json.text))?.innerText").string }

    /// Clicks as a person would, so it fails on what is hidden or covered.
    func click(_ selector: String) throws { try command("element/\(element("$(\(selector.json.text))"))/click") }

    /// Clicks the button or link with these words.
    func press(_ words: String) throws {
        let finder =
            "[...document.querySelectorAll('button, a')].find((each) => each.innerText.startsWith(\(words.json.text)))"
        try command("element/\(element(finder))/click")
    }

    func type(_ text: String, into selector: String) throws {
        try command("element/\(element("$(\(selector.json.text))"))/value", ["text": text])
    }

    func confirm() throws { try command("alert/accept") }

    /// Types into the dialog that is open, and confirms it.
    func answer(_ text: String) throws {
        try command("alert/text", ["text": text])
        try confirm()
    }

    @discardableResult
    func devTools(_ name: String, _ parameters: KeyValuePairs<String, any Encodable>) throws -> JSON {
        try command("goog/cdp/execute", ["cmd": name, "params": JSON.object(parameters)])
    }

    /// The exceptions and broken policies since the last call.
    func faults() throws -> [String] {
        try command("se/log", ["type": "browser"]).elements.filter { $0["source"].string != "network" }.map(\.text)
    }

    /// It picks a port that is free for IPv6, and gives up if that one is taken for IPv4.
    private static func startDriver(in sandbox: Sandbox) throws -> (RunningProgram, port: UInt16) {
        var launcher = sandbox
        launcher.launcher = ["chromedriver"]
        let driver = try launcher.start(["--port=0"])
        var port: UInt16? { driver.output.firstMatch(of: /successfully on port (\d+)\./).flatMap { UInt16($0.1) } }
        try waitUntil("chromedriver listens: \(driver.errors)") { port != nil || !driver.isRunning }
        if let port { return (driver, port) }
        guard driver.output.contains("port not available") else {
            throw Unexpected("chromedriver did not start: \(driver.output)\(driver.errors)")
        }
        return try startDriver(in: sandbox)
    }

    private func element(_ finder: String) throws -> String {
        try wait(until: finder)
        // The driver would leave it under the tabs at the bottom.
        _ = try value(of: "\(finder).scrollIntoView({ block: 'center' })")
        return try value(of: finder)[Self.elementKey].string ?? ""
    }

    @discardableResult
    private func command(_ path: String, _ body: KeyValuePairs<String, any Encodable> = [:]) throws -> JSON {
        let reply = try client("POST \(session)/\(path)", body)
        guard reply.status == 200 else { throw Unexpected("\(path): \(reply.json["value"]["message"].text)") }
        return reply.json["value"]
    }
}
