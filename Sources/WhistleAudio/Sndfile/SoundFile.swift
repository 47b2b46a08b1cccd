import CSndfile
import Synchronization
import WhistleSystem

/// A file that libsndfile has open. Nothing that its codecs print reaches standard error.
final class SoundFile {
    /// What libsndfile said when it could not go on.
    struct Failure: Error {
        let message: String

        init(_ text: UnsafePointer<CChar>?) { message = (text.map { String(cString: $0) } ?? "").asCause }

        /// Whether the file is of a kind that libsndfile lacks, as opposed to a broken one.
        var isUnsupported: Bool {
            message.split(separator: " ").contains { $0 == "unsupported" || $0 == "unimplemented" }
        }
    }

    /// libsndfile keeps the error of a failed open in a global.
    private static let opening: Mutex<Void> = Mutex(())
    /// For 3 to 8 channels, the place in WAV's order of each channel in Ogg's.
    private static let oggOrders: [Int: [Int]] = [
        3: [0, 2, 1], 5: [0, 2, 1, 3, 4], 6: [0, 2, 1, 4, 5, 3], 7: [0, 2, 1, 5, 6, 4, 3], 8: [0, 2, 1, 6, 7, 4, 5, 3],
    ]

    let info: SF_INFO
    let bytes: VirtualFile
    private var handle: OpaquePointer?

    static var libraryVersion: String {
        String(String(cString: sf_version_string()).drop { !$0.isNumber })
    }

    /// Opens `bytes` for reading, or for writing if there is a `layout` to write.
    init(_ bytes: VirtualFile, writing layout: SF_INFO? = nil) throws {
        var info: SF_INFO = layout ?? SF_INFO()
        var callbacks: SF_VIRTUAL_IO = VirtualFile.callbacks
        let mode = Int32(layout == nil ? SFM_READ : SFM_WRITE)
        var failure: Failure?
        var handle: OpaquePointer?
        Self.opening.withLock { _ in
            handle = LibraryMessages.muted {
                sf_open_virtual(&callbacks, mode, &info, Unmanaged.passUnretained(bytes).toOpaque())
            }
            if handle == nil { failure = Failure(sf_strerror(nil)) }
        }
        if let failure { throw bytes.failure ?? failure }
        self.info = info
        self.bytes = bytes
        self.handle = handle
    }

    deinit { try? close() }

    var majorFormat: Int { Int(info.format) & SF_FORMAT_TYPEMASK }
    var subformat: Int { Int(info.format) & SF_FORMAT_SUBMASK }

    var tags: Tags.Group {
        let kinds: [String: Int] = [
            "TITLE": SF_STR_TITLE, "ARTIST": SF_STR_ARTIST, "ALBUM": SF_STR_ALBUM, "DATE": SF_STR_DATE,
            "GENRE": SF_STR_GENRE,
        ]
        return kinds.compactMapValues { kind in
            sf_get_string(handle, Int32(kind)).map { [Tags.Value(bytes: FilePath(cString: $0).bytes)] }
        }
    }

    /// Up to `frames` frames, none at the end; and what went wrong among them, if anything did.
    func read(frames: Int) throws(SystemError) -> (samples: [Double], failure: Failure?) {
        let channels = Int(info.channels)
        var samples: [Double] = [Double](unsafeUninitializedCapacity: frames * channels) { buffer, count in
            let read: sf_count_t = LibraryMessages.muted { sf_readf_double(handle, buffer.baseAddress, Int64(frames)) }
            count = min(max(0, Int(read)), frames) * channels
        }
        if let failure = bytes.failure { throw failure }
        if let order = oggOrder {
            let stored: [Double] = samples
            for index in stored.indices { samples[index - index % channels + order[index % channels]] = stored[index] }
        }
        return (samples, sf_error(handle) == 0 ? nil : Failure(sf_strerror(handle)))
    }

    func write(_ samples: [Double]) throws {
        let channels = Int(info.channels)
        let stored: [Double] =
            oggOrder.map { order in samples.indices.map { samples[$0 - $0 % channels + order[$0 % channels]] } }
            ?? samples
        let written: sf_count_t = LibraryMessages.muted { sf_write_double(handle, stored, Int64(stored.count)) }
        if let failure = bytes.failure { throw failure }
        guard written == stored.count else { throw Failure(sf_strerror(handle)) }
    }

    func set(_ command: Int, _ isOn: Bool) { sf_command(handle, Int32(command), nil, isOn ? 1 : 0) }

    func set<Value: BitwiseCopyable>(_ command: Int, to value: Value) {
        var value: Value = value
        withUnsafeMutableBytes(of: &value) { _ = sf_command(handle, Int32(command), $0.baseAddress, Int32($0.count)) }
    }

    /// Writes what is left, and the final header.
    func close() throws(SystemError) {
        if let handle { _ = LibraryMessages.muted { sf_close(handle) } }
        handle = nil
        if let failure = bytes.failure { throw failure }
    }

    private var oggOrder: [Int]? { majorFormat == SF_FORMAT_OGG ? Self.oggOrders[Int(info.channels)] : nil }
}

/// One stream, decoded by libsndfile.
final class SndfileSource: Sound {
    let format: StreamFormat
    /// Whether libsndfile has reported an error.
    private(set) var hasStumbled: Bool = false
    private let sound: SoundFile
    private var position: Int = 0

    /// - Throws: `SoundFile.Failure` if libsndfile refuses the stream.
    init(_ stream: Splice, of file: File) throws {
        sound = try SoundFile(VirtualFile(reading: stream, of: file))
        let depth: StreamFormat.Depth =
            switch sound.subformat {
            case SF_FORMAT_PCM_S8, SF_FORMAT_PCM_U8: .bits8
            case SF_FORMAT_PCM_24, SF_FORMAT_ALAC_20, SF_FORMAT_ALAC_24: .bits24
            case SF_FORMAT_PCM_32, SF_FORMAT_ALAC_32: .bits32
            case SF_FORMAT_FLOAT: .float
            case SF_FORMAT_DOUBLE: .double
            default: .bits16
            }
        format = StreamFormat(sampleRate: Int(sound.info.samplerate), channels: Int(sound.info.channels), depth: depth)
        try format.check()
    }

    /// The seconds that the header gives, or 0 where it does not know or libsndfile only guesses.
    var promisedDuration: Double { Double(promisedFrames ?? 0) / Double(format.sampleRate) }

    /// Whether fewer frames have come than a header that counts them exactly gives.
    var fellShort: Bool { sound.majorFormat == SF_FORMAT_FLAC && position < promisedFrames ?? 0 }

    private var promisedFrames: Int? {
        sound.majorFormat != SF_FORMAT_MPEG && sound.info.frames < ByteReader.hugeNumber ? Int(sound.info.frames) : nil
    }

    func read() throws -> [Double]? {
        // Asking for more than there is makes the FLAC decoder trip over a tag at the end.
        let wanted: Int = min(format.blockFrames, (promisedFrames ?? .max) - position)
        guard wanted > 0 else { return nil }
        var (samples, failure): ([Double], SoundFile.Failure?) = try sound.read(frames: wanted)
        if failure != nil { hasStumbled = true }
        if format.depth.isFloatingPoint || sound.majorFormat == SF_FORMAT_OGG { samples.silenceNonsense() }
        position += samples.count / format.channels
        return samples.isEmpty ? nil : samples
    }
}
