import WhistleModel
import WhistleSystem

package typealias AudioID = Identifier<StoredAudio>

/// A recording's original bytes, as the store describes them.
package struct StoredAudio: Sendable {
    package let id: AudioID
    package let sha256: [UInt8]
    package let size: Int
    /// The file ending that suits the bytes.
    package let ending: String
    /// Peak levels from start to end, 0 to 255.
    package let waveform: [UInt8]
}

extension Database {
    static let chunkSize: Int = 1 << 20
    static let chunksPerTransaction: Int = 8

    /// How long unfinished audio is left alone after its last chunk: many times the longest wait for a lock.
    private static let leaseSeconds: Int = 120

    package func audio(_ id: AudioID) throws -> StoredAudio? {
        try rows("SELECT sha256, size, ending, waveform FROM audio WHERE id = \(id) AND sha256 IS NOT NULL") {
            StoredAudio(id: id, sha256: $0[0], size: $0[1], ending: $0[2], waveform: $0[3])
        }.first
    }

    package func allAudioIDs() throws -> [AudioID] { try values("SELECT id FROM audio WHERE sha256 IS NOT NULL") }

    /// Makes `audio` whole and ready for a whistle, or finds the same bytes already stored.
    package func attach(_ audio: IncomingAudio) throws -> AudioID {
        if let existing = try wholeTwin(of: audio) {
            if let staged = audio.staged { try abandon(staged) }
            return existing
        }
        let id: AudioID = try audio.staged ?? insertUnfinished(audio)
        try insertChunks(audio.staged == nil ? 0..<audio.chunkCount : 0..<0, of: audio, into: id)
        if let damaged = audio.damagedTwin {
            try execute("UPDATE whistle SET audio_id = \(id) WHERE audio_id = \(damaged)")
            try execute("UPDATE audio SET sha256 = NULL, lease = 0 WHERE id = \(damaged)")
        }
        try execute("UPDATE audio SET sha256 = \(audio.sha256), lease = NULL WHERE id = \(id)")
        return id
    }

    /// Whether the damaged audio that `audio` would mend is still in use.
    package func isInNeed(of audio: IncomingAudio) throws -> Bool {
        try audio.damagedTwin != nil && audioID(sha256: audio.sha256) == audio.damagedTwin
    }

    /// Erases as much unused audio as suits one transaction.
    package func eraseSomeUnusedAudio() throws {
        // Ending the lease for good tells a writer who was only slow that its chunks are gone.
        try execute("UPDATE audio SET lease = 0 WHERE lease < \(Timestamp.now) AND lease > 0")
        try withoutBlankingPages {
            try execute(
                """
                DELETE FROM audio_chunk WHERE rowid IN (
                    SELECT c.rowid FROM audio a CROSS JOIN audio_chunk c ON c.audio_id = a.id WHERE a.lease = 0
                    LIMIT \(Self.chunksPerTransaction))
                """)
        }
        try execute("DELETE FROM audio WHERE lease = 0 AND NOT EXISTS (SELECT 1 FROM audio_chunk WHERE audio_id = id)")
    }

    func wholeTwin(of audio: IncomingAudio) throws -> AudioID? {
        try audioID(sha256: audio.sha256).flatMap { $0 == audio.damagedTwin ? nil : $0 }
    }

    func hasUnusedAudio() throws -> Bool { try exists("SELECT 1 FROM audio WHERE lease < \(Timestamp.now)") }

    func audioID(sha256: [UInt8]) throws -> AudioID? { try value("SELECT id FROM audio WHERE sha256 = \(sha256)") }

    func chunk(at position: Int, of id: AudioID) throws -> [UInt8]? {
        try value("SELECT bytes FROM audio_chunk WHERE audio_id = \(id) AND position = \(position)")
    }

    func abandon(_ id: AudioID) throws { try execute("UPDATE audio SET lease = 0 WHERE id = \(id) AND lease > 0") }

    func insertUnfinished(_ audio: IncomingAudio) throws -> AudioID {
        AudioID(
            try insert(
                """
                INSERT INTO audio (lease, size, ending, waveform)
                VALUES (\(Timestamp.now + Self.leaseSeconds), \(audio.size), \(audio.ending), \(audio.waveform))
                """))
    }

    /// Copies chunks from the file and renews the lease; fails if the lease was lost.
    func insertChunks(_ positions: Range<Int>, of audio: IncomingAudio, into id: AudioID) throws {
        try execute("UPDATE audio SET lease = \(Timestamp.now + Self.leaseSeconds) WHERE id = \(id) AND lease > 0")
        guard changeCount == 1 else {
            throw WhistleError(.conflict, "storing the recording was paused for too long", remedy: "Try again.")
        }
        for position in positions {
            let offset: Int = position * Self.chunkSize
            let bytes: [UInt8] = try audio.file.read(min(Self.chunkSize, audio.size - offset), at: offset)
            try execute("INSERT INTO audio_chunk (audio_id, position, bytes) VALUES (\(id), \(position), \(bytes))")
        }
    }

    package func storedHashes() throws -> StoredHashes {
        var hashes = StoredHashes()
        try forEachRow(of: "SELECT sha256 FROM audio WHERE sha256 IS NOT NULL") {
            hashes.prefixes.insert(StoredHashes.prefix(of: $0.bytes(0)))
        }
        return hashes
    }
}

/// A sketch of which audio the store had at one moment. Asking it takes no lock, so it never waits for a commit.
package struct StoredHashes: Sendable {
    fileprivate var prefixes: Set<UInt32> = []

    /// False only if the store had no audio with this hash.
    package func mayContain(_ sha256: [UInt8]) -> Bool { prefixes.contains(Self.prefix(of: sha256)) }

    fileprivate static func prefix(of sha256: some Sequence<UInt8>) -> UInt32 {
        sha256.prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
    }
}
