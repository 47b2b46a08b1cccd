import WhistleSystem

/// The JSON file of an export, as docs/store.md lays it out.
struct Manifest {
    static let fileName: FilePath = "whistle-export.json"
    static let formatVersion: Int = 1

    /// What stands in the manifest's place while the audio is written. Without it, a folder that was left half done
    /// would import as plain files, and its private recordings as public ones.
    static let unfinished: JSON = .object(["formatVersion": formatVersion, "unfinished": true])

    /// Several times what a million whistles need.
    private static let byteLimit: Int = 4 << 30

    let genres: [GenreName]
    /// Each is read on its own, so that a damaged one does not cost the others.
    let whistles: [JSON]

    init(in folder: FilePath) throws {
        guard let bytes = try Self.open(Self.fileName, in: folder).readToEnd(limit: Self.byteLimit) else {
            throw WhistleError(.tooLarge, "it is past the limit of \(Self.byteLimit >> 30) GB")
        }
        let json: JSON = try JSON(parsing: bytes)
        let version: Int = try json.required("formatVersion")
        guard (1...Self.formatVersion).contains(version) else {
            throw WhistleError(
                .badFile, "the export is from a newer release (format \(version); this one reads \(Self.formatVersion))"
            )
        }
        guard try json.optional("unfinished") != true else {
            throw WhistleError(.badFile, "the export was never finished; make it again")
        }
        genres = try (json.optional("genres") as [String]? ?? []).map { try GenreName($0) }
        whistles = try json.required("whistles")
    }

    /// Opens a regular file of the export, and refuses a path that leads out of its folder, through links too.
    static func open(_ path: FilePath, in folder: FilePath) throws -> File {
        let outside: WhistleError = WhistleError(.badFile, "its path leads outside the export's folder")
        let parts: [ArraySlice<UInt8>] = path.bytes.split(separator: UInt8(ascii: "/"))
        guard !path.isAbsolute, !path.bytes.contains(0), !parts.contains(where: { $0.elementsEqual("..".utf8) }) else {
            throw outside
        }
        let status: FileStatus = try FileSystem.status(of: folder / path)
        guard let root = folder.resolved, let real = (folder / path).resolved,
            real.bytes.starts(with: (root / "").bytes)
        else { throw outside }
        guard status.kind == .file else { throw WhistleError(.badFile, "it is not a file") }
        return try File(reading: real)
    }
}
