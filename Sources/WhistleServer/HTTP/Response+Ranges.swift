import WhistleCore

extension Response {
    /// Bytes that never change under their `name`: all of them, or the one range that `request` asks for.
    static func ranged(size: Int, type: String, name: String, for request: Request, body: (Range<Int>) throws -> Body)
        throws -> Response
    {
        let tag: String = "\"\(name)-\(size)\""
        var response: Response = Response(type: type, body: .bytes([]))
            .with(["Accept-Ranges": "bytes"]).tagged(tag, for: request)
        guard response.status == .ok, request.headers["if-range"] ?? tag == tag,
            let range = request.headers["range"].flatMap({ Range(header: $0, size: size) })
        else {
            response.body = try body(0..<size)
            return response
        }
        guard !range.isEmpty else {
            throw Refusal(
                .rangeNotSatisfiable, "bad_range", "that range is past the end: there are \(size.counting("byte"))",
                headers: ["Content-Range": "bytes */\(size)"])
        }
        response.status = .partialContent
        response.body = try body(range)
        return response.with(["Content-Range": "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)"])
    }
}

extension Range<Int> {
    /// Reads `bytes=0-99`, `bytes=100-` or `bytes=-100`. It is empty past the end, and nil for any other form, which
    /// RFC 9110 lets a server ignore.
    fileprivate init?(header: String, size: Int) {
        guard header.hasPrefix("bytes=") else { return nil }
        let ends: [String] = header.dropFirst(6).split(separator: "-", omittingEmptySubsequences: false).map(
            String.init)
        guard ends.count == 2, ends.allSatisfy({ $0.isEmpty || $0.isDigits }) else { return nil }
        let numbers: [Int?] = ends.map { $0.isEmpty ? nil : Swift.min(Int($0) ?? size, size) }
        switch (numbers[0], numbers[1]) {
        case (nil, let count?): self = size - count..<size
        case (let first?, nil): self = first..<size
        case (let first?, let last?) where first <= last: self = first..<Swift.min(last + 1, size)
        default: return nil
        }
    }
}
