import CPage
import WhistleSystem

/// A file of the web page, as it was compiled into the program.
struct PageFile: Sendable {
    private static let mediaTypes: [String: String] = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml", "png": "image/png", "webmanifest": "application/manifest+json",
    ]

    private static let all: [String: PageFile] = Dictionary(
        UnsafeBufferPointer(start: whistle_page_files(), count: whistle_page_file_count()).map { file in
            let name = FilePath(cString: file.name)
            return (name.description, PageFile(name, Array(UnsafeBufferPointer(start: file.bytes, count: file.size))))
        }
    ) { first, _ in first }

    private let bytes: [UInt8]
    private let type: String
    private let tag: String

    private init(_ name: FilePath, _ bytes: [UInt8]) {
        self.bytes = bytes
        type = Self.mediaTypes[name.ending ?? ""] ?? "application/octet-stream"
        tag = "\"\(SHA256.hash(bytes).prefix(8).hex)\""
    }

    init(named name: String) throws(Refusal) {
        guard let file = Self.all[name] else { throw .noSuchAddress }
        self = file
    }

    func response(_ status: Status) -> Response { Response(status, type: type, body: .bytes(bytes)) }

    /// This page with text in place of each `{name}`, escaped so that it stays text, in an attribute too.
    func response(filling values: [Substring: String]) -> Response {
        let pieces: [Substring] = String(decoding: bytes, as: UTF8.self).split(
            omittingEmptySubsequences: false, whereSeparator: "{}".contains)
        let filled: [String] = pieces.map { piece in
            values[piece]?.unicodeScalars.map { "&<>\"'".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }
                .joined()
                ?? String(piece)
        }
        return Response(type: type, body: .bytes(Array(filled.joined().utf8)))
    }

    func response(to request: Request) -> Response { response(.ok).tagged(tag, for: request) }
}
