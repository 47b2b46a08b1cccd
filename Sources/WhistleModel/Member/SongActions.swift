import WhistleAudio
import WhistleCore
import WhistleSystem

/// Checking a match in the owner's music by ear.
package protocol SongActions {
    /// A file to play, and the part of it that is wanted. A server gives at most `Song.excerptSeconds`.
    func soundForPlaying(song id: Song.ID, part: AudioPart) throws -> (file: File, part: AudioPart)
}
