import AudioTestSupport
import Glibc
import ProgramTestSupport
import Testing
import WhistleModel

@Suite struct ServeCommandTests {
    #if Server
        @Test(arguments: [SIGTERM, SIGHUP]) func aSignalFinishesTheWriteUnderWayAndExitsCleanly(signal: Int32) throws {
            let sandbox = try Sandbox()
            let token = try sandbox.invite("bob")
            let (server, address) = try sandbox.serve()
            let bob = Client(address: address).bearing(token)
            let stream = try bob.begin("GET /api/events")
            #expect(try stream.reply().status == 200)
            let upload = try bob.with(["Expect": "100-continue"]).begin(
                "POST /api/whistles", length: TestSite.memo.count)
            #expect(try upload.reply().status == 100)

            server.process.send(signal)
            try waitUntil("it takes no more connections") { (try? Wire(port: bob.port)) == nil }
            upload.send(TestSite.memo)
            #expect(try upload.reply().status == 201)
            _ = try stream.readToEnd()
            let outcome = try server.finish()
            #expect(outcome.code == 0)
            #expect(try sandbox.list() == [1])
            #expect(!(outcome.output + outcome.errors).contains(token))
        }

        @Test func aStoreThatIsMadeLaterIsServed() throws {
            let sandbox = try Sandbox()
            let (server, address) = try sandbox.serve("--public")
            let stranger = Client(address: address)
            #expect(try stranger("GET /api/whistles").json["whistles"].elements.isEmpty)
            #expect(!sandbox.has("whistle.db"))
            let id = try sandbox.record()
            #expect(try stranger("GET /api/whistles").json["whistles"].each("id").map(\.text) == [id])
            #expect(!server.errors.contains("TLS"))
        }

        @Test func aPortThatIsTakenIsAClearFailure() throws {
            let sandbox = try Sandbox()
            let (first, address) = try sandbox.serve()
            let second = try sandbox.run("serve", "--listen", "127.0.0.1:\(Client(address: address).port)")
            #expect(second.code == 1 && second.errors.contains("already in use"))
            #expect(first.isRunning)
        }

        @Test func listeningBeyondLoopbackWithoutTLSGetsAWarning() throws {
            #expect(try Sandbox().serve(on: "0.0.0.0:0").0.errors.contains("without TLS"))
        }

        @Test(.requires("openssl", "curl")) func overTLSTheCookieIsSecure() throws {
            let sandbox = try Sandbox()
            try sandbox.shell(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem "
                    + "-subj /CN=whistle -addext subjectAltName=IP:127.0.0.1"
            ).succeeded()
            let mistaken = try sandbox.run(
                "serve", "--listen", "127.0.0.1:0", "--tls-cert", "key.pem", "--tls-key", "cert.pem")
            #expect(mistaken.code == 1 && mistaken.errors.contains("cannot start TLS"))

            let (token, id) = (try sandbox.invite("bob"), try sandbox.record())
            let (server, address) = try sandbox.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem")
            #expect(address.hasPrefix("https://127.0.0.1:"))
            let curl = "curl -fsS --cacert cert.pem -b jar -c jar"
            #expect(try sandbox.shell("\(curl) -i \(address)/join/\(token)").succeeded().output.contains("; Secure"))
            #expect(
                try sandbox.shell("\(curl) -r 10-19 \(address)/api/whistles/\(id)/audio").succeeded().bytes.count == 10)
            #expect(server.isRunning)
        }
    #else
        @Test func withoutTheTraitServeSaysHowToGetTheServer() throws {
            let outcome = try Sandbox().run("serve")
            #expect(outcome.code == 1 && outcome.errors.contains("--traits Server"))
        }
    #endif
}
