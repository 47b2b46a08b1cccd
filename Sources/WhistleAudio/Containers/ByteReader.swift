import WhistleSystem

/// Looks at any byte of a file through a small window. Everything outside the file reads as zero.
final class ByteReader {
    enum Order {
        case big
        case little
    }

    /// No file is this long, and sums of a few such numbers do not overflow.
    static let hugeNumber: Int = 1 << 56
    private static let windowSize: Int = 1 << 14
    /// The most steps that walking a file may take, which is a second or two of work. A step is a frame, page, chunk,
    /// box or tag, or 512 bytes read. Two hours of any real recording take under five million.
    private static let mostSteps: Int = 30_000_000
    /// What a call to the system costs, in steps.
    private static let stepsPerRead: Int = 10

    let size: Int
    /// The first read that failed. Whatever was concluded after it is void.
    private(set) var failure: SystemError?
    private let file: File
    private var window: [UInt8] = []
    private var windowStart: Int = 0
    private var steps: Int = 0

    init(_ file: File) throws(SystemError) {
        self.file = file
        size = try file.status().size
    }

    /// Whether a walk has taken more steps than any recording needs.
    var isExhausted: Bool { steps > Self.mostSteps }

    /// Counts a step of a walk, and returns whether it may go on.
    @discardableResult
    func step() -> Bool {
        steps += 1
        return !isExhausted
    }

    subscript(offset: Int) -> Int {
        if offset < windowStart || offset >= windowStart + window.count {
            guard offset >= 0, offset < size else { return 0 }
            // A search often steps back a little, after a look ahead.
            windowStart = max(0, offset - Self.windowSize / 4)
            window = bytes(Self.windowSize, at: windowStart)
            guard offset < windowStart + window.count else { return 0 }
        }
        return Int(window[offset - windowStart])
    }

    /// `count` bytes, or fewer at the end.
    func bytes(_ count: Int, at offset: Int) -> [UInt8] {
        guard count > 0, offset >= 0, offset < size, failure == nil else { return [] }
        steps += Self.stepsPerRead + count / 512
        do {
            return try file.read(min(count, size - offset), at: offset)
        } catch {
            failure = error
            return []
        }
    }

    /// The unsigned number in `width` bytes, at most `hugeNumber`.
    func number(_ width: Int, at offset: Int, _ order: Order = .big) -> Int {
        var value: UInt64 = 0
        for index in 0..<width {
            value = value << 8 | UInt64(self[offset + (order == .big ? index : width - 1 - index)])
        }
        return Int(min(value, UInt64(Self.hugeNumber)))
    }

    /// Whether the bytes at `offset` are `signature`, in which each character stands for the byte of its code.
    func has(_ signature: String, at offset: Int) -> Bool {
        zip(offset..., signature.unicodeScalars).allSatisfy { $0 < size && self[$0] == Int($1.value) }
    }

    func text(_ count: Int, at offset: Int) -> String {
        String(decoding: (0..<count).map { UInt8(self[offset + $0]) }, as: UTF8.self)
    }
}
