/// The `P:` field of a header: the order in which parts are played, such as `A(BC)2.D`.
enum PartOrder {
    /// The letter of each part played; none when the field is a remark rather than an order.
    static func unfold(_ field: ArraySlice<UInt8>, allowance: inout UnfoldingAllowance) throws(NotationError)
        -> [UInt8]
    {
        var scanner = TextScanner(field)
        var letters: [UInt8] = []
        var groupStarts: [Int] = []
        // The length of the part or group that a number would apply to.
        var latest: Int = 0
        while !scanner.isAtEnd {
            if let times = scanner.takeNumber() {
                guard times > 0, latest > 0 else { return [] }
                let added: Int = latest * (times - 1)
                guard letters.count + added <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
                try allowance.spend(added)
                if added > 0 { letters += repeatElement(Array(letters.suffix(latest)), count: times - 1).joined() }
                latest = 0
            } else if scanner.take("(") {
                groupStarts.append(letters.count)
                latest = 0
            } else if scanner.take(")") {
                guard let start = groupStarts.popLast() else { return [] }
                latest = letters.count - start
            } else if scanner.peek().isUppercase {
                letters.append(scanner.peek())
                scanner.advance()
                latest = 1
            } else if scanner.take(while: { $0.isBlank || $0.scalar == "." || $0.scalar == "," }).isEmpty {
                return []
            }
            guard max(letters.count, groupStarts.count) <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        }
        return letters
    }
}
