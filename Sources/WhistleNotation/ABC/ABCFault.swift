/// Why an ABC tune cannot be read.
enum ABCFault: Error, Equatable, CustomStringConvertible {
    case missingKey
    case noNotes
    /// A `K:` or `L:` field that means nothing, with the start of its value.
    case badField(Unicode.Scalar, String)
    /// A bracket or quotation mark that its line does not close.
    case unclosed(Unicode.Scalar)
    case zeroDivisor
    case pitchOutOfRange
    case overLimit(NotationLimit)

    init(badField name: Unicode.Scalar, value: ArraySlice<UInt8>) {
        self = .badField(name, value.prefix(40).string.singleSpaced)
    }

    var description: String {
        switch self {
        case .missingKey: "the header has no K: line to give the key"
        case .noNotes: "the tune has no notes"
        case .badField("K", let value): "K:\(value) is not a key"
        case .badField(let name, let value): "\(name):\(value) is not a note length"
        case .unclosed(let opener): "a \(opener) is not closed"
        case .zeroDivisor: "a note length is divided by zero"
        case .pitchOutOfRange: "a note is too high or too low to play"
        case .overLimit(let limit): limit.description
        }
    }
}
