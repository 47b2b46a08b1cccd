import WhistleModel
import WhistleSystem

/// One request to a whistle server, before it has an address and a token.
struct APIRequest {
    /// For a server that must decode hours of sound before it can answer.
    private static let decodingTime: Duration = .seconds(600)

    var http: HTTPRequest

    /// `route` is a method and a path: `GET /api/whistles`. A user's text in it must be `percentEncoded`.
    init(_ route: String, _ query: QueryItems = [:]) {
        let pairs: [String] = query.pairs.map { "\($0.name)=\($0.value.percentEncoded)" }
        let path: Substring = route.drop { $0 != "/" }
        http = HTTPRequest(
            String(route.prefix { $0 != " " }), path + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&")))
    }

    init(_ route: String, body: some RequestBody) throws {
        self.init(route)
        http.headers["Content-Type"] = "application/json"
        http.body = [.bytes(try body.jsonBytes())]
    }

    /// A recording, in a form with these fields.
    init(_ route: String, uploading input: AudioInput, fields: QueryItems) {
        self.init(route)
        let boundary: String = Random.hex(bytes: 16)
        func opening(_ name: String) -> String {
            "--\(boundary)\r\nContent-Disposition: form-data; name=\"\(name)\"\r\n\r\n"
        }
        // A form has CR LF for each line break, and the server takes the CR away again.
        let texts: [UInt8] = fields.pairs.filter { !$0.value.isEmpty }.flatMap { name, value in
            opening(name).utf8 + value.utf8.flatMap { $0 == 0x0A ? [0x0D, 0x0A] : [$0] } + "\r\n".utf8
        }
        http.headers["Content-Type"] = "multipart/form-data; boundary=\(boundary)"
        http.body = [
            .bytes(texts + opening("audio").utf8), .file(input.file, size: input.size),
            .bytes(Array("\r\n--\(boundary)--\r\n".utf8)),
        ]
        http.silenceLimit = Self.decodingTime
    }

    /// This request, which does no harm if it arrives twice.
    var repeatable: APIRequest {
        var request: APIRequest = self
        request.http.isRepeatable = true
        return request
    }

    /// This request under a key, by which the server knows a repeat.
    func keyed(_ key: IdempotencyKey?) -> APIRequest {
        var request: APIRequest = repeatable
        request.http.headers[IdempotencyKey.header] = (key ?? IdempotencyKey()).description
        return request
    }

    var slow: APIRequest { waiting(Self.decodingTime) }

    func waiting(_ silenceLimit: Duration) -> APIRequest {
        var request: APIRequest = self
        request.http.silenceLimit = silenceLimit
        return request
    }
}
