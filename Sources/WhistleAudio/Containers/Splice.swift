import WhistleSystem

/// A file as it should have been: ranges of the real one, with corrected bytes between them.
struct Splice {
    enum Piece {
        case range(Range<Int>)
        case bytes([UInt8])

        var count: Int {
            switch self {
            case .range(let range): range.count
            case .bytes(let bytes): bytes.count
            }
        }
    }

    private let pieces: [Piece]
    /// Where each piece ends.
    private let ends: [Int]

    init(_ pieces: [Piece]) {
        self.pieces = pieces
        ends = pieces.reduce(into: []) { $0.append(($0.last ?? 0) + $1.count) }
    }

    var size: Int { ends.last ?? 0 }

    /// `count` bytes from `offset`, or fewer at the end.
    func read(_ count: Int, at offset: Int, from file: File) throws(SystemError) -> [UInt8] {
        var result: [UInt8] = []
        var index: Int = ends.partitioningIndex { $0 > offset }
        while index < pieces.count, result.count < count {
            let left: Int = ends[index] - offset - result.count
            let wanted: Int = min(left, count - result.count)
            switch pieces[index] {
            case .bytes(let bytes): result += bytes.suffix(left).prefix(wanted)
            case .range(let range):
                let bytes: [UInt8] = try file.read(wanted, at: range.upperBound - left)
                if result.isEmpty { result = bytes } else { result += bytes }
                if bytes.count < wanted { return result }
            }
            index += 1
        }
        return result
    }
}
