/// The times through a repeat on which an ending is played.
struct Passes {
    /// Higher numbers are not endings but slips of the pen.
    static let highest: Int = 63

    private var bits: UInt64 = 0

    /// Reads `1`, `1,3` or `1-3,5`.
    init(from scanner: inout TextScanner) {
        while let first = scanner.takeNumber() {
            let last: Int = scanner.peek(1).isDigit && scanner.take("-") ? scanner.takeNumber() ?? first : first
            for pass in stride(from: first, through: min(last, Self.highest), by: 1) { bits |= 1 << pass }
            guard scanner.peek(1).isDigit, scanner.take(",") else { break }
        }
    }

    var last: Int { Self.highest - bits.leadingZeroBitCount }

    func contains(_ pass: Int) -> Bool { bits >> pass & 1 == 1 }
}
