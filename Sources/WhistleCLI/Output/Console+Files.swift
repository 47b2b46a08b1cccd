import WhistleKit
import WhistleSystem

// What a job over many files or whistles says about single ones.
extension Console {
    /// A collection holds thousands of files that are of no use, and a terminal has no room for them.
    private static let mostShown: Int = 20

    func note(skipped file: PassedOver) { note(Text("skipped \(file.path): \(file.reason)", .dim)) }

    func note(failed file: PassedOver) { note("\("failed", .red) \(file.path): \(file.reason)") }

    func note(failed whistle: FailedWhistle) { note("\("failed", .red) whistle \(whistle.id): \(whistle.reason)") }

    /// Tells of each item; on a terminal, of the first few and of how many more there are.
    func noteEach<Item>(_ items: [Item], as word: String, _ tell: (Item) -> Void) {
        let shown: Int = File.standardError.isTerminal ? Self.mostShown : .max
        for item in items.prefix(shown) { tell(item) }
        guard items.count > shown else { return }
        note(Text("and \((items.count - shown).grouped) more \(word); --json lists them all", .dim))
    }
}
