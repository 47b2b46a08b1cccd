import WhistleCore
import WhistleModel
import WhistleSystem

/// What a second try at storing some sound needs to know of the first.
package struct TakeNote: Sendable, Codable {
    private static let byteLimit: Int = 1 << 20

    package var details: WhistleDetails
    /// Where it was to go, if that was a server.
    package var server: ServerAddress?
    /// The same for every try, since a store may have taken the sound without our hearing of it.
    let key: IdempotencyKey

    /// The name of the note on a file, which is another once the file has changed.
    static func name(for path: FilePath) -> FilePath? {
        guard let real = path.resolved, let status = try? FileSystem.status(of: real) else { return nil }
        return FilePath("\(SHA256.hash(real.bytes + " \(status.size) \(status.modified)".utf8).prefix(12).hex).json")
    }

    func write(to path: FilePath) throws {
        try StagedFile.write(path, replacing: true, permissions: 0o600) { try $0.write(jsonBytes()) }
    }
}

extension TakeNote {
    init?(at path: FilePath) {
        guard let bytes = try? File(reading: path).readToEnd(limit: Self.byteLimit),
            let note = try? Self.decoded(fromJSON: bytes)
        else { return nil }
        self = note
    }
}
