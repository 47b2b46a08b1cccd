import WhistleCore

/// The ending that suits a recording's bytes. It becomes part of file names, so whether it comes from a store, a server
/// or an export, it is a few letters and digits alone.
package struct FileEnding: Equatable, Sendable, TextCodable {
    package let description: String

    package init(_ typed: String) throws(WhistleError) {
        guard (1...8).contains(typed.count), typed.allSatisfy(\.isASCIILetterOrDigit) else {
            throw .usage("\(typed.quoted) is not a file ending")
        }
        description = typed
    }

    /// A damaged one counts as `bin`, so that the bytes can still be had.
    package init(stored ending: String?) { description = ending.flatMap { try? Self($0) }?.description ?? "bin" }
}
