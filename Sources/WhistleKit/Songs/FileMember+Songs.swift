import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleStore
import WhistleSystem

/// A short part of a song, for someone who must not learn where its file is. None of its errors holds a path.
package struct SongExcerpt: Sendable {
    /// The same for two excerpts exactly when they sound the same.
    package let name: String
    package let seconds: Double
    fileprivate let song: Song
    fileprivate let start: Double
    fileprivate let audio: AudioTools

    /// Writes an MP3 without tags.
    package func write(into output: File) throws {
        do {
            try audio.convertMusicForBrowsers(song.open(), part: AudioPart(start: start, length: seconds), into: output)
        } catch let error as SystemError where error.isOutOfSpace {
            throw error
        } catch let error where error is AudioError || error is SystemError {
            throw song.unavailable
        }
    }
}

extension FileMember {
    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let song: Song = try store.read { try $0.existingSong(id).song }
        do {
            return (try song.open(), part)
        } catch let error as SystemError {
            throw WhistleError(.notFound, "cannot play \(song.path): \(error.cause)", remedy: .updateSongs)
        }
    }

    package func excerpt(ofSong id: Song.ID, from start: Double) throws -> SongExcerpt {
        let stored: SongFile = try store.read { try $0.existingSong(id) }
        let song: Song = stored.song
        guard start < song.duration else { throw WhistleError(AudioError.partOutOfRange(duration: song.duration)) }
        return SongExcerpt(
            name: "song-\(Array(stored.sha256.prefix(8)).hex)-\(start)",
            seconds: min(Song.excerptSeconds, song.duration - start), song: song, start: start, audio: file.audio)
    }
}

extension Song {
    fileprivate var unavailable: WhistleError {
        WhistleError(
            .notFound, "song \(id) cannot be played: its file is away or cannot be read",
            remedy: "The store's owner can plug in its drive, or update the songs.")
    }

    /// Opening a pipe that took the file's place would wait for ever.
    fileprivate func open() throws -> File {
        guard try FileSystem.status(of: path).kind == .file else { throw unavailable }
        return try File(reading: path)
    }
}
