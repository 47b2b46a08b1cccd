import WhistleModel
import WhistleSystem

/// A recording's bytes on their way into the store.
package struct IncomingAudio: Sendable {
    package let file: File
    package let sha256: [UInt8]
    package let size: Int
    package let ending: String
    package let waveform: [UInt8]
    /// Where `Store.stage` put the bytes of a large recording.
    var staged: AudioID?
    /// Stored audio that has this hash and has lost these bytes, which are to take its place.
    var damagedTwin: AudioID?

    package init(file: File, sha256: [UInt8], size: Int, ending: String, waveform: [UInt8]) {
        self.file = file
        self.sha256 = sha256
        self.size = size
        self.ending = ending
        self.waveform = waveform
    }

    var chunkCount: Int { (size + Database.chunkSize - 1) / Database.chunkSize }
}

extension Store {
    /// The most audio that one transaction should write or erase; 8 MB hold others up for some 50 ms.
    package static let bytesPerTransaction: Int = Database.chunksPerTransaction * Database.chunkSize

    /// Reads the stored audio with the same hash, if there is one, so that good bytes never give way to damaged ones.
    package func compare(_ audio: inout IncomingAudio) throws {
        guard let twin = try read({ [audio] in try $0.audioID(sha256: audio.sha256) }), try !isWhole(twin) else {
            return
        }
        audio.damagedTwin = twin
    }

    /// Whether the bytes have their hash. Audio that was deleted meanwhile is no damage.
    package func isWhole(_ id: AudioID) throws -> Bool {
        do {
            if let stored = try read({ try $0.audio(id) }) { try stream(stored) { _ in } }
            return true
        } catch let error as WhistleError where error.code == .storeDamaged || error.code == .notFound {
            return error.code == .notFound
        }
    }

    /// Writes a large recording in short transactions, unseen, for `Database.attach` to complete.
    ///
    /// A small recording, or one that is stored already, is left to `attach`.
    package func stage(_ audio: inout IncomingAudio) throws {
        sweep()
        guard audio.size > Self.bytesPerTransaction, try read({ try $0.wholeTwin(of: audio) }) == nil else {
            return
        }
        // If the chunks fill the disk, this is the room in which `discard` erases them.
        let reserve: File? = File.reserving(Self.roomToDelete, in: (path.resolved ?? path).parent)
        defer { withExtendedLifetime(reserve) {} }
        let id: AudioID = try write { try $0.insertUnfinished(audio) }
        audio.staged = id
        for first in stride(from: 0, to: audio.chunkCount, by: Database.chunksPerTransaction) {
            let positions: Range<Int> = first..<min(first + Database.chunksPerTransaction, audio.chunkCount)
            try write { try $0.insertChunks(positions, of: audio, into: id) }
            yield()
        }
    }

    /// Hands the original bytes to `body` a chunk at a time, with no lock held, and verifies them.
    ///
    /// - Throws: A damaged-store error after the last chunk if the bytes are not the ones that were stored.
    package func stream(_ audio: StoredAudio, to body: ([UInt8]) throws -> Void) throws {
        var hasher = SHA256()
        try forEachChunk(of: audio) { chunk in
            hasher.update(chunk)
            try body(chunk)
        }
        try verify(hasher.digest, of: audio)
    }

    /// Like `stream`, for a caller who is in a hurry and will `verify` the bytes later.
    package func forEachChunk(of audio: StoredAudio, _ body: ([UInt8]) throws -> Void) throws {
        var position: Int = 0
        while let chunk = try read({ try $0.chunk(at: position, of: audio.id) }) {
            try body(chunk)
            position += 1
            try Checkpoint.pass()
        }
    }

    /// Refuses bytes that were read for `audio`, unless their `digest` is its hash.
    package func verify(_ digest: [UInt8], of audio: StoredAudio) throws {
        guard digest != audio.sha256 else { return }
        guard try read({ try $0.audio(audio.id) }) != nil else {
            throw WhistleError(.notFound, "the whistle was deleted while it was being read")
        }
        throw WhistleError(
            .storeDamaged, "the recording in the store does not match its hash",
            remedy: .checkStore)
    }
}
