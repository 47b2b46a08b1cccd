/// A sketch of which audio the store had at one moment. Asking it takes no lock, so it never waits for a commit.
package struct StoredHashes: Sendable {
    fileprivate var prefixes: Set<UInt32> = []

    /// False only if the store had no audio with this hash.
    package func mayContain(_ sha256: [UInt8]) -> Bool { prefixes.contains(Self.prefix(of: sha256)) }

    fileprivate static func prefix(of sha256: some Sequence<UInt8>) -> UInt32 {
        sha256.prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
    }
}

extension Database {
    package func storedHashes() throws -> StoredHashes {
        var hashes: StoredHashes = StoredHashes()
        try forEachRow(of: "SELECT sha256 FROM audio WHERE sha256 IS NOT NULL") {
            hashes.prefixes.insert(StoredHashes.prefix(of: $0.bytes(0)))
        }
        return hashes
    }
}
