import WhistleKit
import WhistleSystem

/// A request that has been let in, with its whole body. Its extensions are the routes' handlers.
struct Call {
    let site: Site
    let request: Request
    let visitor: Visitor
    /// The part of the path that varies.
    let argument: String
    let payload: Payload

    var requester: Requester { visitor.requester(of: request) }

    /// The query, and the fields of a form.
    var parameters: Parameters { Parameters(pairs: request.query.pairs + payload.fields.pairs) }

    func id<Record>() throws(Refusal) -> Identifier<Record> {
        guard let id = Identifier<Record>(digits: argument) else { throw .noSuchAddress }
        return id
    }

    /// The body as a JSON object. A key that is not among `keys` is refused: a misspelt `private` must not pass.
    func object(with keys: [String]) throws(WhistleError) -> JSON {
        guard !payload.text.isEmpty, let object = JSON(json: try JSON(parsing: payload.text)) else {
            throw .usage("the body must be a JSON object")
        }
        if let key = object.members.map(\.key).first(where: { !keys.contains($0) }) {
            throw .usage("there is no key \(key.quoted) here, only \(keys.listed())")
        }
        return object
    }

    func upload() throws -> AudioInput {
        guard let file = payload.file, try file.status().size > 0 else {
            throw WhistleError.usage("there is no recording: send it as the body, or as the part \"audio\" of a form")
        }
        let source: String? = (parameters["source"] ?? payload.fileName).map { FilePath($0).name.description.trimmed }
        return try AudioInput(
            file: file, name: "the upload", source: source?.isEmpty == false ? source : nil,
            date: parameters["recorded"].map { try TypedDate($0).first })
    }

    func read<Result>(_ body: (Whistler) throws -> Result) throws -> Result {
        try site.store.read(as: visitor.person, for: requester, body)
    }

    func write<Result>(_ body: (Whistler) throws -> Result) throws -> Result {
        try site.store.write(as: visitor.person, body)
    }

    func writeAtLength<Result>(_ body: (Whistler) throws -> Result) throws -> Result {
        try site.store.writeAtLength(as: visitor.person, body)
    }

    func decode<Result>(_ body: (Whistler) throws -> Result) throws -> Result {
        try site.decodes.run(for: { [requester] in requester }, { try body(site.store.apart(visitor.person)) })
    }
}
