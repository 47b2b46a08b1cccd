import Testing
import WhistleModel

struct ServerAddressTests {
    @Test(arguments: [
        ("http://localhost:8080", true), ("HTTP://127.1.2.3/x", true), ("http://[::1]:80", true),
        ("http://127.example.org", false), ("http://localhost@example.org", false),
        ("http://localhost.example.org", false),
    ])
    func onlyThisMachineIsLoopback(address: String, isLoopback: Bool) throws {
        #expect(try ServerAddress(address).isLoopback == isLoopback)
    }

    @Test func oneServerHasOneKeyAndEachOriginItsOwn() throws {
        let same = ["https://Example.org", "HTTPS://example.org:443/"]
        let others = ["http://example.org", "https://example.org:444", "https://example.org/tunes"]
        #expect(try Set((same + others).map { try ServerAddress($0).key }).count == 4)
    }
}
