import WhistleCore
import WhistleSystem

/// Names one attempt to store something, so that a repeat after a lost answer does not store it again.
package struct IdempotencyKey: Hashable, Sendable, TextCodable {
    package static let header: String = "Idempotency-Key"

    private static let lengths: ClosedRange<Int> = 1...255

    package let description: String

    package init() { description = Random.hex(bytes: 16) }

    package init(_ typed: String) throws(WhistleError) {
        guard Self.lengths.contains(typed.utf8.count), typed.utf8.allSatisfy({ (0x20..<0x7F).contains($0) }) else {
            throw .usage("\(Self.header) must be 1 to \(Self.lengths.upperBound) printable ASCII characters")
        }
        description = typed
    }

    /// The refusal of a request that bears this key and is no repeat.
    package var reuse: WhistleError {
        WhistleError(.conflict, "the \(Self.header) \(description.quoted) was used for something else")
    }
}
