import WhistleAudio
import WhistleCore
import WhistleModel
import WhistleSystem

extension RemoteMember {
    package func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart) {
        let file: File = try File.scratch()
        _ = try link.download(APIRequest("GET /api/songs/\(id)/audio", ["at": part.start]), into: file)
        return (file, AudioPart(start: 0, length: part.length))
    }
}
