import WhistleKit
import WhistleSystem

/// Writes pages of whistles as JSON, and remembers each whistle's. Everyone asks for the same few pages, and encoding one
/// takes as long as all the rest of its request.
///
/// A whistle is still read for each request, and what is remembered is used only if it is of an equal whistle.
struct PageEncoder: Sendable {
    /// With the next, this bounds it to some 10 MB. When it is full it starts again.
    private static let capacity: Int = 8_192
    private static let largestEntry: Int = 1 << 10

    private let known: Monitor<[Whistle.ID: (whistle: Whistle, json: [UInt8])]> = Monitor([:])

    func jsonLine(of page: WhistlePage) throws -> [UInt8] {
        let remembered: [[UInt8]?] = known.withLock { known in
            page.whistles.map { whistle in known[whistle.id].flatMap { $0.whistle == whistle ? $0.json : nil } }
        }
        // The list has the last key, so it is followed by two brackets and nothing more.
        var line: [UInt8] = try WhistlePage(whistles: [], next: page.next).jsonBytes().dropLast(2)
        for (index, whistle) in page.whistles.enumerated() {
            if index > 0 { line.append(UInt8(ascii: ",")) }
            line += try remembered[index] ?? encode(whistle)
        }
        return line + "]}\n".utf8
    }

    private func encode(_ whistle: Whistle) throws -> [UInt8] {
        let json: [UInt8] = try whistle.jsonBytes()
        guard json.count <= Self.largestEntry else { return json }
        known.withLock { known in
            if known.count >= Self.capacity { known = [:] }
            known[whistle.id] = (whistle, json)
        }
        return json
    }
}
