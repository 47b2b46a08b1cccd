import WhistleSystem

/// The files that one file on the disk stands for: itself, or the members of an archive and of the archives in it.
///
/// Members are unpacked to memory, one at a time. Hidden ones are passed over, as in a folder. An archive that cannot
/// be read, or read on, comes as a file whose content is the error.
package struct FileContents: Sequence, IteratorProtocol {
    private struct OpenArchive {
        let path: FilePath
        let reader: ArchiveReader
        /// The one member that matters in a compressed MusicXML file. It goes by the archive's name.
        let score: FilePath?
    }

    private static let blockSize: Int = 1 << 16
    /// What the zip format has for names that it does not mark as UTF-8.
    private static let zipNames: Charset? = Charset(named: "CP437")

    private let root: FilePath
    private let file: File?
    private let wasNamed: Bool
    private let charset: Charset?
    private var hasStarted: Bool = false
    private var archives: [OpenArchive] = []
    private var allowance: ArchiveAllowance = ArchiveAllowance(packedSize: 0)

    /// Where the `file` is open already, `path` is only what it is called.
    package init(of path: FilePath, file: File? = nil, wasNamed: Bool = true, charset: Charset?) {
        root = path
        self.file = file
        self.wasNamed = wasNamed
        self.charset = charset
    }

    package mutating func next() -> FoundFile? {
        while !hasStarted || !archives.isEmpty {
            var path: FilePath = archives.last?.path ?? root
            do {
                guard let bytes = hasStarted ? try readMember(path: &path) : try readRoot() else { continue }
                guard ArchiveReader.recognizes(bytes) else { return found(.success(bytes), at: path) }
                try enter(.bytes(bytes), opening: bytes, at: path)
            } catch NotationError.overLimit(let limit) where limit.isOfWholeArchive {
                archives = []
                return found(.failure(NotationError.overLimit(limit)), at: root)
            } catch {
                return found(.failure(error), at: path)
            }
        }
        return nil
    }

    private func found(_ content: Result<[UInt8], any Error>, at path: FilePath) -> FoundFile {
        FoundFile(path: path, content: content, wasNamed: wasNamed && path == root, charset: charset)
    }

    /// Nil when the file is an archive, and open now.
    private mutating func readRoot() throws -> [UInt8]? {
        hasStarted = true
        let file: File = try file ?? File(reading: root)
        let status: FileStatus = try file.status()
        let opening: [UInt8] = try file.read(upTo: Self.blockSize)
        allowance = ArchiveAllowance(packedSize: status.size)
        if status.kind == .file && ArchiveReader.recognizes(opening) {
            try enter(.file(file), opening: opening, at: root)
            return nil
        }
        if wasNamed && status.size > NotationLimit.fileSize.maximum { throw NotationError.overLimit(.fileSize) }
        return try FoundFile.content(after: opening, size: status.size, charset: charset) {
            try file.read(upTo: Self.blockSize)
        }
    }

    private mutating func enter(_ source: ArchiveReader.Source, opening: [UInt8], at path: FilePath) throws {
        guard archives.count < NotationLimit.nesting.maximum else { throw NotationError.overLimit(.nesting) }
        let score: FilePath? = ArchiveReader.isZip(opening) ? try survey(zip: source) : nil
        archives.append(OpenArchive(path: path, reader: try ArchiveReader(source), score: score))
    }

    /// Moves to the next member of the innermost archive, and sets `path` to it. Nil when there is nothing to read.
    private mutating func readMember(path: inout FilePath) throws -> [UInt8]? {
        // An archive that ends or fails here stays closed.
        guard let archive = archives.popLast(), let member = try archive.reader.next() else { return nil }
        archives.append(archive)
        try allowance.admit(memberOf: member.size)
        let name: ArraySlice<UInt8> = DecodedText(name: member.path, given: charset ?? Self.zipNames).utf8
        let components: [FilePath] = name.split(separator: UInt8(ascii: "/")).map(FilePath.init(bytes:))
            .filter { $0 != "." && $0 != ".." }
        let isWanted: Bool = archive.score.map { $0 == member.path } ?? !components.contains(where: \.isHidden)
        guard member.isFile, isWanted else { return nil }
        if archive.score == nil { path = components.reduce(path, /) }

        // An archive may state no size, or a false one.
        var paidFor: Int = member.size ?? 0
        func readBlock() throws -> [UInt8] {
            let block: [UInt8] = try archive.reader.read(upTo: Self.blockSize)
            try allowance.spend(block.count - paidFor)
            paidFor = Swift.max(paidFor - block.count, 0)
            return block
        }
        return try FoundFile.content(after: try readBlock(), size: member.size, charset: charset, read: readBlock)
    }

    /// The score, if the zip is a compressed MusicXML file. `container.xml` should name it, but is often malformed.
    /// Beside the score there are at most its single parts, so it is the largest XML file.
    ///
    /// It throws if the zip's directory is over the allowance. Damage shows later, when the members are read.
    private func survey(zip source: ArchiveReader.Source) throws(NotationError) -> FilePath? {
        guard let reader = try? ArchiveReader(source) else { return nil }
        var allowance: ArchiveAllowance = allowance
        var hasContainer: Bool = false
        var largest: ArchiveReader.Item?
        while let member = try? reader.next() {
            try allowance.admit(memberOf: member.size)
            if member.path == "META-INF/container.xml" {
                hasContainer = true
            } else if ["xml", "musicxml"].contains(member.path.ending), member.size ?? 0 > largest?.size ?? -1 {
                largest = member
            }
        }
        return hasContainer ? largest?.path : nil
    }
}

/// How much more may come out of one archive and those inside it.
struct ArchiveAllowance {
    /// Real collections unpack to under 50 times their size, and a bomb to 1,000 times or more.
    private static let ratio: Int = 200
    /// Room for the largest file, however well it packs.
    private static let base: Int = 100 << 20
    /// The Lakh MIDI Dataset, the largest collection that we know, is under 6 GB.
    private static let ceiling: Int = 8 << 30

    private let byteLimit: Int
    private var bytes: Int = 0
    private var members: Int = 0

    init(packedSize: Int) {
        byteLimit = min(Self.base + Self.ratio * min(packedSize, Self.ceiling), Self.ceiling)
    }

    /// Counts a member at the size that its archive states.
    mutating func admit(memberOf size: Int?) throws(NotationError) {
        members += 1
        guard members <= NotationLimit.members.maximum else { throw .overLimit(.members) }
        try spend(size ?? 0)
    }

    mutating func spend(_ count: Int) throws(NotationError) {
        bytes += min(max(count, 0), byteLimit + 1)
        guard bytes <= byteLimit else { throw .overLimit(.unpacking(byteLimit)) }
    }
}

/// A file that may hold tunes, from the disk or out of an archive.
package struct FoundFile: Sendable {
    /// For a member, its path follows its archive's, as if that were a folder.
    package let path: FilePath
    package let content: Result<[UInt8], any Error>
    /// Whether the person named it, rather than the folder or archive that it is in.
    let wasNamed: Bool
    let charset: Charset?

    package func tunes() throws -> TuneStream {
        let name = FilePath(bytes: DecodedText(name: path.name, given: charset).utf8)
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

extension FoundFile {
    /// A book that comes with the program.
    package init(builtIn bytes: [UInt8], called name: FilePath) {
        self.init(path: name, content: .success(bytes), wasNamed: true, charset: nil)
    }
}
