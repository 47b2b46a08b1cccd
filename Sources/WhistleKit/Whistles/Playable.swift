import WhistleAudio
import WhistleSystem

/// What `play-export` can write.
package enum ExportFormat: Equatable, Sendable, CustomStringConvertible {
    case converted(AudioFormat)
    /// The stored bytes.
    case original

    package static let all: [ExportFormat] = AudioFormat.allCases.map(ExportFormat.converted) + [.original]

    package init(_ typed: String) throws(WhistleError) {
        guard let format = Self.all.first(where: { $0.description == typed.lowercased() }) else {
            throw .usage("there is no format \(typed.quoted)", remedy: typed.hint(among: Self.all.map(\.description)))
        }
        self = format
    }

    /// The format that the ending of `target` names: WAV if it has none, and the original if it is the original's.
    package static func suiting(_ target: FilePath, _ sound: Playable) throws(WhistleError) -> ExportFormat {
        if let format = AudioFormat(suiting: target) { return .converted(format) }
        guard target.ending != sound.originalEnding else { return .original }
        throw .usage(
            "cannot tell the format from the name \(target.name)",
            remedy: "Add --format with one of \(all.map(\.description).listed(with: "or")).")
    }

    package var description: String {
        if case .converted(let format) = self { format.rawValue } else { "original" }
    }
}

extension AudioFormat {
    /// The format that the ending of `target` names; WAV if it has no ending.
    package init?(suiting target: FilePath) {
        self.init(rawValue: target.ending == "oga" ? "ogg" : target.ending ?? "wav")
    }
}

/// A whistle's sound, ready to be written out or played. It holds no lock on the store.
package struct Playable: Sendable {
    package let whistle: Whistle
    let stored: StoredAudio
    fileprivate let owner: Whistler

    package var originalEnding: String { stored.ending }

    /// The same for two whistles exactly when they have the same bytes.
    package var contentID: String { stored.sha256.hex }

    /// Writes the part to the empty file `output`, and returns the seconds written.
    ///
    /// The original may go to a pipe; every other format needs a file that can seek.
    package func write(as format: ExportFormat, part: AudioPart = .whole, into output: File) throws -> Double {
        guard case .converted(let format) = format else {
            try owner.store.stream(stored) { try output.write($0) }
            return whistle.duration
        }
        return try WhistleError.about("export whistle \(whistle.id)") {
            try owner.audio.convert(owner.scratchCopy(of: stored), part: part, to: format, into: output)
        }
    }

    /// Writes an MP3 without the original's tags, which can hold a name or a place.
    ///
    /// Damage is found only at the end: to hash a long recording first would keep its listener waiting for seconds.
    package func writeForBrowsers(into output: File) throws {
        let copy: File = try File.scratch()
        try owner.store.forEachChunk(of: stored) { try copy.write($0) }
        let conversion: Result<Void, any Error> = Result {
            try WhistleError.about("convert whistle \(whistle.id)") {
                try owner.audio.convertForBrowsers(copy, into: output)
            }
        }
        var hasher: SHA256 = SHA256()
        try copy.forEachBlock { block in
            try Checkpoint.pass()
            hasher.update(block)
        }
        try owner.store.verify(hasher.digest, of: stored)
        try conversion.get()
    }

    package func play(part: AudioPart) throws {
        try WhistleError.about("play whistle \(whistle.id)") {
            try owner.audio.play(owner.scratchCopy(of: stored), part: part)
        }
    }
}

extension Whistler {
    package func playable(_ id: Whistle.ID) throws -> Playable {
        try store.read { database in
            let whistle: Whistle = try whistle(id, in: database)
            guard let stored = try database.audio(whistle.audioID) else {
                throw WhistleError(
                    .storeDamaged, "the recording of whistle \(id) is missing from the store",
                    remedy: "`whistle check` lists what is damaged; a backup may hold it.")
            }
            return Playable(whistle: whistle, stored: stored, owner: self)
        }
    }

    /// The original bytes in a file without a name.
    func scratchCopy(of stored: StoredAudio) throws -> File {
        let copy: File = try File.scratch()
        try store.stream(stored) { try copy.write($0) }
        return copy
    }
}
