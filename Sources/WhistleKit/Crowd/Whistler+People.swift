extension Whistler {
    package func people() throws -> [Person] { try store.read { try $0.people(for: person) } }

    /// Renames someone, or merges them into someone who is in the store already. Returns whether it was a merge.
    ///
    /// Anyone with the file may do this, as anyone with the file may act under any name; the server does not offer it.
    package func rename(_ old: PersonName, to new: PersonName) throws -> Bool {
        try store.write { database in
            let names: [String] = try database.people(for: person).map(\.name)
            guard names.contains(where: { PersonName(stored: $0) == old }) else {
                let likely: String? = old.description.nearest(among: names)
                throw WhistleError(
                    .notFound, "nobody in the store is called \(old.description.quoted)",
                    remedy: likely.map { "Did you mean \($0)?" } ?? "`whistle people` lists the names.")
            }
            try database.rename(old, to: new)
            return old != new && names.contains { PersonName(stored: $0) == new }
        }
    }
}
