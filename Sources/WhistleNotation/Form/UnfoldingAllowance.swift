/// How much more the repeats of one file may unfold to.
///
/// Thirty bytes can ask for 100,000 notes, so the limit on one tune does not bound a book of many.
struct UnfoldingAllowance {
    private let total: Int
    private var spent: Int = 0

    /// Room for twenty of the longest tunes, and three notes a byte besides; real books unfold to under one.
    /// The ceiling holds a real book of 50 MB.
    init(fileSize: Int) {
        total = min(20 * NotationLimit.notes.maximum + 3 * fileSize, 30_000_000)
    }

    mutating func spend(_ count: Int) throws(NotationError) {
        spent += count
        guard spent <= total else { throw .overLimit(.unfolding(total)) }
    }
}
