import ProgramTestSupport
import WhistleModel

/// Makes requests to a port of this machine, each on a connection of its own.
struct Client: Sendable {
    let port: UInt16
    var headers: [String: String] = [:]

    func with(_ more: [String: String]) -> Client { Client(port: port, headers: headers.merging(more) { $1 }) }

    /// As a script.
    func bearing(_ token: String) -> Client { with(["Authorization": "Bearer \(token)"]) }

    /// As a browser that has opened a link.
    func signedIn(with token: String) -> Client { with(["Cookie": "whistle=\(token)"]) }

    /// Sends only the head of a request such as `GET /api/stats`.
    func begin(_ request: String, length: Int? = nil) throws -> Wire {
        var all = ["Host": "127.0.0.1:\(port)"].merging(headers) { $1 }
        all["Content-Length"] = length.map(String.init)
        let wire = try Wire(port: port)
        wire.send("\(request) HTTP/1.1\r\n\(all.map { "\($0): \($1)\r\n" }.joined())\r\n".utf8)
        return wire
    }

    @discardableResult
    func callAsFunction(_ request: String, bytes: [UInt8]? = nil) throws -> Reply {
        let wire = try begin(request, length: bytes?.count)
        if let bytes { wire.send(bytes) }
        return try wire.reply(hasBody: !request.hasPrefix("HEAD"))
    }

    @discardableResult
    func callAsFunction(_ request: String, _ body: KeyValuePairs<String, any Encodable>) throws -> Reply {
        try self(request, bytes: JSON.object(body).bytes)
    }
}

extension Client {
    /// For the port at the end of `address`.
    init(address: String) { self.init(port: UInt16(address.trimmed.split(separator: ":").last ?? "") ?? 0) }
}

/// A `multipart/form-data` body.
struct Form {
    static let boundary = "----whistle7MA4YWxkTrZu0gW"
    static let headers = ["Content-Type": "multipart/form-data; boundary=\(boundary)"]

    var fields: KeyValuePairs<String, String> = [:]
    var files: KeyValuePairs<String, [UInt8]> = [:]

    var bytes: [UInt8] {
        let parts =
            fields.map { ("name=\"\($0)\"", Array($1.utf8)) } + files.map { ("name=\"audio\"; filename=\"\($0)\"", $1) }
        var bytes: [UInt8] = []
        for (names, content) in parts {
            bytes += "--\(Self.boundary)\r\nContent-Disposition: form-data; \(names)\r\n\r\n".utf8
            bytes += content + [13, 10]
        }
        return bytes + "--\(Self.boundary)--\r\n".utf8
    }
}
