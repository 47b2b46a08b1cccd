import WhistleSystem

/// A take on disk as it is made: a 16-bit mono WAV.
///
/// Until `finish()` its header says that the sound runs to the end of the file. So whenever the process dies, the file
/// is a valid recording of everything that was appended.
package final class TakeWriter {
    /// A power cut loses at most this many seconds, and the disk is rarely waited for.
    private static let secondsBetweenSyncs: Int = 2

    private let file: File
    private let format: StreamFormat
    private var frames: Int = 0
    private var syncedFrames: Int = 0

    /// Starts a take in the empty `file`.
    package init(file: File, sampleRate: Int) throws {
        self.file = file
        format = StreamFormat(sampleRate: sampleRate, channels: 1)
        try format.checkForWriting()
        try file.write(WAVHeader(format: format).bytes, at: 0)
    }

    /// The seconds appended so far.
    package var duration: Double { Double(frames) / Double(format.sampleRate) }

    /// Adds to the take. If that fails, what was there before stays readable.
    package func append(_ samples: [Int16]) throws {
        try file.write(samples.bytes, at: WAVHeader.size + 2 * frames)
        frames += samples.count
        guard frames - syncedFrames >= Self.secondsBetweenSyncs * format.sampleRate else { return }
        syncedFrames = frames
        try file.synchronize()
    }

    /// Puts the true length in the header, and waits until the take is on the disk.
    package func finish() throws {
        // The samples go first, lest the header promise what a power cut loses. A failed append may have left some.
        try file.synchronize()
        let length: Int = max(0, try file.status().size - WAVHeader.size) / 2 * 2
        try file.write(WAVHeader(format: format, length: length).bytes, at: 0)
        try file.synchronize()
    }
}
