import WhistleModel
import WhistleSystem

/// Where each whistle stands in a manifest. A decoder holds all that it is given, so it gets one whistle at a time.
///
/// This only counts brackets outside strings; whether the pieces are JSON is for the decoder to say.
struct ManifestOutline {
    /// The most for one whistle with its suggestions, and for all that is not a whistle.
    static let pieceBytes: Int = 8 << 20
    static let excess: WhistleError = WhistleError(
        .tooLarge,
        "it is past the limit of \(fileBytes >> 30) GB, of \(whistleLimit.grouped) whistles, or of \(pieceBytes >> 20) MB for one"
    )

    /// Both are several times what a million whistles need.
    private static let fileBytes: Int = 4 << 30
    private static let whistleLimit: Int = 4_000_000
    private static let opening: [UInt8] = Array(#""whistles":"#.utf8)

    /// The document with an empty list of whistles, and without white space.
    private(set) var head: [UInt8] = []
    /// Nil if there is no list of them.
    private(set) var whistles: [Range<Int>]?

    private var offset: Int = 0
    private var depth: Int = 0
    private var isInString: Bool = false
    private var isEscaped: Bool = false
    private var isInList: Bool = false
    private var start: Int?

    init(of file: File) throws {
        guard try file.status().size <= Self.fileBytes else { throw Self.excess }
        try file.forEachBlock { block in
            for byte in block { take(byte) }
            guard head.count <= Self.pieceBytes, whistles?.count ?? 0 <= Self.whistleLimit else { throw Self.excess }
        }
    }

    private mutating func take(_ byte: UInt8) {
        defer { offset += 1 }
        if isInString {
            isInString = isEscaped || byte != UInt8(ascii: "\"")
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
            return keep(byte)
        }
        let isBetweenWhistles: Bool = isInList && depth == 2
        switch Unicode.Scalar(byte) {
        case " ", "\t", "\r", "\n": return
        case "," where isBetweenWhistles: return endWhistle()
        case "]" where isBetweenWhistles:
            endWhistle()
            isInList = false
            depth -= 1
        case "[" where depth == 1 && head.suffix(Self.opening.count) == Self.opening[...]:
            head.append(byte)
            whistles = whistles ?? []
            isInList = true
            depth += 1
            return
        case "[", "{": depth += 1
        case "]", "}": depth -= 1
        case "\"": isInString = true
        default: break
        }
        keep(byte)
    }

    private mutating func keep(_ byte: UInt8) {
        if isInList { start = start ?? offset } else { head.append(byte) }
    }

    private mutating func endWhistle() {
        if let start { whistles?.append(start..<offset) }
        start = nil
    }
}
