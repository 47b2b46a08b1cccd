/// What a recorder wrote to its standard output, with its words kept apart from its sound.
///
/// pw-record prints its errors there: in place of samples when there is no microphone, and after them when it goes.
/// So text at the end is held back until more sound shows that it was sound too.
struct RecorderOutput {
    /// Sound ends in so many printable bytes only when it is loud, and then once in thousands of blocks.
    private static let shortestText: Int = 8

    private var sound: [UInt8] = []
    private var held: [UInt8] = []
    private var hasSounded: Bool = false

    /// The bytes of sound that wait to be taken.
    var count: Int { sound.count }

    /// The lines of text at the end.
    var lines: [String] { held.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) } }

    mutating func add(_ bytes: [UInt8]) {
        // A line before any sound is a message, whatever follows.
        if !hasSounded, endsInLine, !bytes.allSatisfy(Self.isText) { held = [] }
        held += bytes
        let textCount: Int = held.reversed().prefix(while: Self.isText).count
        let soundCount: Int = held.count - (textCount >= Self.shortestText ? textCount : 0)
        sound += held[..<soundCount]
        held.removeFirst(soundCount)
        if soundCount > 0 { hasSounded = true }
    }

    /// Notes that nothing more will come.
    mutating func end() {
        guard hasSounded, !endsInLine else { return }
        sound += held
        held = []
    }

    mutating func takeSamples() -> [Int16] { [Int16](taking: &sound) }

    private var endsInLine: Bool { held.last == UInt8(ascii: "\n") }

    private static func isText(_ byte: UInt8) -> Bool { (0x20..<0x7F).contains(byte) || byte == UInt8(ascii: "\n") }
}
