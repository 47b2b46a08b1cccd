import WhistleCore

/// An error in JSON: `{"error": {"code": …, "message": …}}`.
package struct Failure: Sendable, Codable {
    private struct Cause: Codable {
        let code: String
        let message: String
        let remedy: String?
        let remedyKind: String?

        /// A remedy is written only where there is one.
        func encode(to encoder: any Encoder) throws {
            let all: [String: String?] = ["code": code, "message": message, "remedy": remedy, "remedyKind": remedyKind]
            try all.compactMapValues { $0 }.encode(to: encoder)
        }
    }

    private let error: Cause

    package init(_ error: WhistleError) {
        self.error = Cause(
            code: error.code.rawValue, message: error.message, remedy: error.remedy,
            remedyKind: error.remedyKind?.rawValue)
    }

    package var cause: WhistleError {
        let code: WhistleError.Code = WhistleError.Code(rawValue: error.code)
        return error.remedyKind.flatMap(Remedy.init).map { WhistleError(code, error.message, remedy: $0) }
            ?? WhistleError(code, error.message, remedy: error.remedy)
    }
}
