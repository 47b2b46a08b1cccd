/// How much is written in a voice or a tune.
struct WrittenSize {
    var notes: Int = 0
    var signs: Int = 0

    /// Adds what one voice grew by, and refuses a tune as soon as it is too large.
    mutating func grow(from before: WrittenSize = WrittenSize(), to after: WrittenSize) throws(NotationError) {
        notes += after.notes - before.notes
        signs += after.signs - before.signs
        guard notes <= NotationLimit.notes.maximum else { throw .overLimit(.notes) }
        guard signs <= NotationLimit.signs.maximum else { throw .overLimit(.signs) }
    }
}
