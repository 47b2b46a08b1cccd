import WhistleCore
import WhistleModel
import WhistleSystem

/// What shows that a file has changed, without reading it.
package struct FileStamp: Equatable, Sendable {
    package let size: Int
    let modified: Double
}

extension FileStamp {
    package init(_ status: FileStatus) { self.init(size: status.size, modified: status.modified) }
}

/// What a song is called.
package struct SongNames: Equatable, Sendable {
    package let title: String
    package let artist: String?
    package let album: String?

    package init(title: String, artist: String?, album: String?) {
        self.title = title
        self.artist = artist
        self.album = album
    }

    var searchText: String { "\(title) \(artist ?? "") \(album ?? "")".folded }
}

/// A song on its way into the store.
package struct NewSong: Sendable {
    let names: SongNames
    let duration: Double
    let sha256: [UInt8]
    let map: Analysis
    let index: Analysis

    package init(names: SongNames, duration: Double, sha256: [UInt8], map: Analysis, index: Analysis) {
        self.names = names
        self.duration = duration
        self.sha256 = sha256
        self.map = map
        self.index = index
    }
}

/// A stored song, with what its file was like when it was learnt.
package struct SongFile: Sendable {
    package let song: Song
    package let stamp: FileStamp
    package let sha256: [UInt8]
    /// The method by which it was heard.
    package let method: Int
}

/// A file that is not tried again until it changes.
package struct OmittedFile: Sendable {
    package enum Cause: Equatable, Sendable {
        /// A cover, a playlist and the like.
        case notMusic
        case bad(reason: String)
        /// Its song was removed, though its folder was not.
        case removed
    }

    package let stamp: FileStamp
    package let cause: Cause

    package init(stamp: FileStamp, cause: Cause) {
        self.stamp = stamp
        self.cause = cause
    }
}

extension FilePath: SQLBindable, SQLReadable {
    var sqlValue: SQLValue { .blob(bytes) }
    init(_ row: Row, _ column: Int32) { self.init(bytes: row.bytes(column)) }
}
