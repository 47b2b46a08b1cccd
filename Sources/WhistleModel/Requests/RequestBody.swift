import WhistleCore

/// The JSON body of a request.
package protocol RequestBody: Codable, Sendable {
    associatedtype CodingKeys: CodingKey, CaseIterable
}

/// A request's body with no key but its own: a misspelt `private` must not pass.
package struct Strict<Body: RequestBody>: Codable, Sendable {
    private struct Anything: Decodable {
        init(from decoder: any Decoder) {}
    }

    package let body: Body

    package init(_ body: Body) { self.body = body }

    package init(from decoder: any Decoder) throws {
        let known: [String] = Body.CodingKeys.allCases.map(\.stringValue)
        if let key = try [String: Anything](from: decoder).keys.sorted().first(where: { !known.contains($0) }) {
            throw WhistleError.usage("there is no key \(key.quoted) here, only \(known.listed())")
        }
        body = try Body(from: decoder)
    }

    package func encode(to encoder: any Encoder) throws { try body.encode(to: encoder) }
}
