import WhistleSystem

/// A file that may hold tunes, from the disk or out of an archive.
package struct FoundFile: Sendable {
    /// For a member, its path follows its archive's, as if that were a folder.
    package let path: FilePath
    package let content: Result<[UInt8], any Error>
    /// Whether the person named it, rather than the folder or archive that it is in.
    let wasNamed: Bool
    let charset: Charset?

    package func tunes() throws -> TuneStream {
        let name = FilePath(bytes: DecodedText(path.name.bytes[...], declared: .utf8, given: charset).utf8)
        return try TuneStream(bytes: try content.get(), name: name.stem, charset: charset)
    }

    /// Whether `error` says only that this is another kind of file, which is no fault among many.
    package func isSkipped(for error: any Error) -> Bool {
        switch error {
        case NotationError.notNotation, NotationError.library(.missing), LibraryError.missing, LibraryError.notArchive:
            !wasNamed
        default: false
        }
    }

    /// Reads on from `opening`, unless that shows a picture, a recording or the like, which may be of any size.
    static func content(
        after opening: [UInt8], size: Int?, charset: Charset?, read: () throws -> [UInt8]
    ) throws -> [UInt8] {
        let isWanted: Bool =
            MIDIFile.starts(opening) || ArchiveReader.recognizes(opening) || TuneFile.isText(opening, charset: charset)
        guard isWanted else { throw NotationError.notNotation }
        let limit: Int = NotationLimit.fileSize.maximum
        guard size ?? 0 <= limit else { throw NotationError.overLimit(.fileSize) }
        var bytes: [UInt8] = opening
        bytes.reserveCapacity(size ?? 0)
        while case let block = try read(), !block.isEmpty {
            guard bytes.count + block.count <= limit else { throw NotationError.overLimit(.fileSize) }
            bytes += block
        }
        return bytes
    }
}
