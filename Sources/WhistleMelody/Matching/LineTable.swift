/// The lines of a library, side by side in one buffer.
struct LineTable: Sendable {
    /// Lines of different kinds fit a query differently well, so they compete for separate places on the shortlist.
    enum Kind: CaseIterable {
        case tune, recording, decoy
    }

    struct Item: Sendable {
        /// Nil for a decoy.
        var entry: MelodyLibrary.Entry?
        var layout: IndexFormat.Layout

        var kind: Kind {
            switch entry {
            case .tune: .tune
            case .whistle: .recording
            case nil: .decoy
            }
        }
    }

    private(set) var bytes: [UInt8] = []
    private(set) var items: [Item] = []

    /// Whether the library is so small that it has been filled up.
    var hasDecoys: Bool { items.last?.kind == .decoy }

    /// Copies the index at the start of `encoded`, unless it is damaged.
    mutating func add(_ entry: MelodyLibrary.Entry?, encoded: UnsafeRawBufferPointer) {
        if items.isEmpty {
            // Memory costs nothing until it is touched, whereas growing copies it and touches it twice.
            bytes.reserveCapacity(1 << 22)
            items.reserveCapacity(1 << 13)
        }
        let itemCount: Int = items.count
        let base: Int = bytes.count
        var reader: IndexReader = IndexReader(encoded)
        let isWhole: Bool = IndexFormat.readLines(from: &reader) { layout in
            var item: Item = Item(entry: entry, layout: layout)
            item.layout.start += base
            items.append(item)
        }
        if isWhole {
            bytes.append(contentsOf: UnsafeRawBufferPointer(rebasing: encoded[..<reader.offset]))
        } else {
            items.removeLast(items.count - itemCount)
        }
    }

    mutating func remove(_ entry: MelodyLibrary.Entry) {
        items.removeAll { $0.entry == entry }
    }
}
