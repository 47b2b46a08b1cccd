import WhistleModel
import WhistleSystem

/// The decision, made from a request's head alone, to read its body and answer it.
struct Admission {
    let intake: Intake
    /// Whether the work may stop when its client goes. A write is finished even so: it may be the only copy of a take.
    let changesNothing: Bool
    let respond: (Payload) throws -> Response
}

/// What a request's body may be, whatever its content type claims.
enum Intake {
    /// A few bytes, kept in memory.
    case text(limit: Int)
    /// A file, bare or as a part of a form, kept on the disk.
    case upload(limit: Int)

    var limit: Int {
        switch self {
        case .text(let limit), .upload(let limit): limit
        }
    }

    var excess: Refusal {
        let size: String = limit < 1 << 20 ? "\(limit >> 10) kB" : "\(limit >> 20) MB"
        let noun: String = if case .text = self { "request" } else { "upload" }
        return Refusal(.contentTooLarge, "too_large", "the \(noun) is past the limit of \(size)")
    }
}

/// A request's whole body.
struct Payload {
    var text: [UInt8] = []
    var file: File?
    /// What a form called its file.
    var fileName: String?
    /// A form's other parts.
    var fields: QueryItems = QueryItems()
}
