import Synchronization
import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Finds out what new and changed files hold, on any thread. It does not touch the store.
final class SongLearner: Sendable {
    enum Outcome: Sendable {
        case learnt(NewSong, FileStamp, warning: String?)
        /// It has the bytes of a known song, which was here already or is no longer where it was.
        case recognized(Song, FileStamp)
        case omitted(OmittedFile)
        /// The cause lies outside the file, so it is worth another try.
        case failed(reason: String)
    }

    private let audio: AudioTools
    /// By the size of their files, the songs whose maps are good and that no file has been recognized as yet.
    private let unclaimed: Mutex<[Int: [SongFile]]>

    init(audio: AudioTools, recognizing known: [SongFile]) {
        self.audio = audio
        unclaimed = Mutex(Dictionary(grouping: known, by: \.stamp.size))
    }

    func examine(_ found: FolderWalk.Found) -> Outcome {
        do {
            guard try FileSystem.status(of: found.path).kind == .file else {
                return .failed(reason: "it is a pipe, socket or device")
            }
            let file = try File(reading: found.path)
            let stamp = FileStamp(try file.status())
            if let song = try claim(file, at: found.path, size: stamp.size) { return .recognized(song, stamp) }
            do {
                return try learn(file, at: found.path, stamp: stamp)
            } catch let error where !found.wasNamed && Music.isOtherFile(found.path, failingWith: error) {
                return .omitted(OmittedFile(stamp: stamp, cause: .notMusic))
            } catch let error where [.badFile, .tooLarge].contains(WhistleError(error).code) {
                return .omitted(OmittedFile(stamp: stamp, cause: .bad(reason: WhistleError(error).message)))
            }
        } catch {
            return .failed(reason: PassedOver(path: found.path, error: error).reason)
        }
    }

    private func claim(_ file: File, at path: FilePath, size: Int) throws -> Song? {
        let candidates: [SongFile] = unclaimed.withLock { $0[size] ?? [] }
            .filter { $0.song.path == path || !FileSystem.exists($0.song.path) }
        guard !candidates.isEmpty else { return nil }
        let sha256: [UInt8] = try SHA256.hash(contentsOf: file)
        let same: [Song] = candidates.filter { $0.sha256 == sha256 }.map(\.song)
        // Of several copies, each keeps its own id as far as its name tells.
        let preferred: [Song] = same.filter { $0.path == path } + same.filter { $0.path.name == path.name } + same
        return unclaimed.withLock { unclaimed in
            let song: Song? = preferred.first { song in unclaimed[size, default: []].contains { $0.song.id == song.id }
            }
            unclaimed[size]?.removeAll { $0.song.id == song?.id }
            return song
        }
    }

    private func learn(_ file: File, at path: FilePath, stamp: FileStamp) throws -> Outcome {
        let music: Music = try audio.openMusic(file, sampleRate: SongListener.sampleRate)
        var listener = SongListener()
        while let block = try music.read() {
            guard music.duration <= Limits.songSeconds else { throw Limits.songTooLong }
            listener.hear(block)
        }
        let map: SongMap = listener.finish()
        let song = NewSong(
            names: SongNames(music.tags, of: path), duration: music.duration, sha256: try SHA256.hash(contentsOf: file),
            map: Analysis(method: SongMethod.hearing, data: map.encoded), index: Analysis(indexing: map))
        return .learnt(song, stamp, warning: music.warning)
    }
}

extension Analysis {
    init(indexing map: SongMap) { self.init(method: SongMethod.indexing, data: SongIndex.encode(map)) }
}
