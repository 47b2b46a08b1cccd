import WhistleSystem

extension Database {
    package func songFolders() throws -> [FilePath] { try values("SELECT path FROM song_folder ORDER BY path") }

    package func addSongFolder(_ folder: FilePath) throws {
        try execute("INSERT OR IGNORE INTO song_folder (path) VALUES (\(folder))")
    }

    /// Forgets the folders and omitted files at or under `path`, and returns whether there was such a folder.
    package func forgetSongFolders(under path: FilePath) throws -> Bool {
        try execute("DELETE FROM omitted_file WHERE \(SQL.path(isUnder: path))")
        try execute("DELETE FROM song_folder WHERE \(SQL.path(isUnder: path))")
        return changeCount > 0
    }

    package func omittedFiles() throws -> [FilePath: OmittedFile] {
        let files: [(FilePath, OmittedFile)] = try rows(
            "SELECT path, size, modified, removed, reason FROM omitted_file"
        ) { row in
            let cause: OmittedFile.Cause = row[3] ? .removed : row.isNull(4) ? .notMusic : .bad(reason: row[4])
            return (row[0], OmittedFile(stamp: FileStamp(size: row[1], modified: row[2]), cause: cause))
        }
        return Dictionary(files) { first, _ in first }
    }

    package func omit(_ file: OmittedFile, at path: FilePath) throws {
        let reason: String? = if case .bad(let reason) = file.cause { reason } else { nil }
        try execute(
            """
            REPLACE INTO omitted_file (path, size, modified, removed, reason)
            VALUES (\(path), \(file.stamp.size), \(file.stamp.modified), \(file.cause == .removed), \(reason))
            """)
    }
}
