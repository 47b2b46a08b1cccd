/// How much more may come out of one archive and those inside it.
struct ArchiveAllowance {
    /// Real collections unpack to under 50 times their size, and a bomb to 1,000 times or more.
    private static let ratio: Int = 200
    /// Room for the largest file, however well it packs.
    private static let base: Int = 100 << 20
    /// The Lakh MIDI Dataset, the largest collection that we know, is under 6 GB.
    private static let ceiling: Int = 8 << 30

    private let byteLimit: Int
    private var bytes: Int = 0
    private var members: Int = 0

    init(packedSize: Int) {
        byteLimit = min(Self.base + Self.ratio * min(packedSize, Self.ceiling), Self.ceiling)
    }

    /// Counts a member at the size that its archive states.
    mutating func admit(memberOf size: Int?) throws(NotationError) {
        members += 1
        guard members <= NotationLimit.members.maximum else { throw .overLimit(.members) }
        try spend(size ?? 0)
    }

    mutating func spend(_ count: Int) throws(NotationError) {
        bytes += min(max(count, 0), byteLimit + 1)
        guard bytes <= byteLimit else { throw .overLimit(.unpacking(byteLimit)) }
    }
}
