import Glibc
import ProgramTestSupport
import WhistleModel

/// A connection to a port of this machine, over which a test says exactly what it likes.
final class Wire {
    private let socket = Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    private var received: [UInt8] = []

    init(port: UInt16) throws {
        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), port.bigEndian)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        // The limit only keeps a broken test from hanging.
        setsockopt(
            socket, SOL_SOCKET, SO_RCVTIMEO, [timeval(tv_sec: 120, tv_usec: 0)], socklen_t(MemoryLayout<timeval>.size))
        guard connect(socket, [unsafeBitCast(address, to: sockaddr.self)], socklen_t(MemoryLayout<sockaddr>.size)) == 0
        else {
            throw Unexpected("nothing listens on port \(port)")
        }
    }

    deinit { close(socket) }

    /// Returns false if the other end has hung up.
    @discardableResult
    func send(_ bytes: some Sequence<UInt8>) -> Bool {
        let all = Array(bytes)
        return Glibc.send(socket, all, all.count, Int32(MSG_NOSIGNAL)) == all.count
    }

    /// Reads up to and including `marker`, or to the end.
    func read(through marker: String) throws -> String {
        while true {
            let end = received.firstRange(of: Array(marker.utf8))?.upperBound
            if try end != nil || !receive() { return String(decoding: take(end ?? received.count), as: UTF8.self) }
        }
    }

    /// Reads until the other end hangs up.
    func readToEnd() throws -> [UInt8] {
        while try receive() {}
        return take(received.count)
    }

    /// Reads a response. The body of an event stream is left to the caller.
    func reply(hasBody: Bool = true) throws -> Reply {
        let lines = try read(through: "\r\n\r\n").split(separator: "\r\n")
        guard let status = lines.first.flatMap({ Int($0.dropFirst(9).prefix(3)) }) else {
            throw Unexpected("no response")
        }
        var headers: [String: String] = [:]
        for line in lines.dropFirst() {
            headers[line.prefix { $0 != ":" }.lowercased()] = String(line.drop { $0 != ":" }.dropFirst()).trimmed
        }
        let length = hasBody && status != 304 ? headers["content-length"].flatMap { Int($0) } ?? 0 : 0
        while received.count < length, try receive() {}
        return Reply(status: status, headers: headers, body: take(length))
    }

    private func receive() throws -> Bool {
        var block = [UInt8](repeating: 0, count: 1 << 16)
        let count = recv(socket, &block, block.count, 0)
        if count < 0, errno == EINTR { return true }
        if count < 0, errno == EAGAIN { throw Unexpected("the other end is silent") }
        received += block.prefix(max(count, 0))
        return count > 0
    }

    private func take(_ count: Int) -> [UInt8] {
        defer { received = Array(received.dropFirst(count)) }
        return Array(received.prefix(count))
    }
}

struct Reply {
    let status: Int
    /// By their names in lower case.
    let headers: [String: String]
    let body: [UInt8]

    var text: String { String(decoding: body, as: UTF8.self) }
    var json: JSON { (try? JSON(parsing: body)) ?? .null }
    var code: String? { json["error"]["code"].string }
    var message: String { json["error"]["message"].string ?? "" }
}
