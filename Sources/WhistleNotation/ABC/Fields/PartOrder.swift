/// The `P:` field of a header: the order in which parts are played, such as `A(BC)2.D`.
struct PartOrder {
    private enum Token {
        case part(UInt8)
        case open
        case close
        /// Applies to the part or group before it.
        case times(Int)
    }

    private var tokens: [Token] = []
    /// How many parts are played, known without unfolding them. Exact up to `TextScanner.largestNumber`.
    private(set) var count: Int = 0

    private var hasRoom: Bool { count < TextScanner.largestNumber && tokens.count < NotationLimit.signs.maximum }

    /// Nil when the field is a remark rather than an order.
    init?(_ field: ArraySlice<UInt8>) {
        var scanner = TextScanner(field)
        var outerCounts: [Int] = []
        var latest: Int = 0
        while !scanner.isAtEnd && hasRoom {
            if let times = scanner.takeNumber() {
                guard times > 0, latest > 0 else { return nil }
                tokens.append(.times(times))
                count += latest * (times - 1)
                latest = 0
            } else if scanner.take("(") {
                tokens.append(.open)
                outerCounts.append(count)
                latest = 0
            } else if scanner.take(")") {
                guard let outer = outerCounts.popLast() else { return nil }
                tokens.append(.close)
                latest = count - outer
            } else if scanner.peek().isUppercase {
                tokens.append(.part(scanner.peek()))
                scanner.advance()
                count += 1
                latest = 1
            } else if scanner.take(while: { $0.isBlank || $0.scalar == "." || $0.scalar == "," }).isEmpty {
                return nil
            }
        }
        if !scanner.isAtEnd { count = TextScanner.largestNumber }
        guard count > 0 else { return nil }
    }

    /// The letter of each part played. Check `count` first.
    func unfolded() -> [UInt8] {
        var letters: [UInt8] = []
        var groupStarts: [Int] = []
        var latestStart: Int = 0
        for token in tokens {
            switch token {
            case .part(let letter):
                latestStart = letters.count
                letters.append(letter)
            case .open: groupStarts.append(letters.count)
            case .close: latestStart = groupStarts.popLast() ?? 0
            case .times(1): break
            case .times(let times): letters += repeatElement(Array(letters[latestStart...]), count: times - 1).joined()
            }
        }
        return letters
    }
}
