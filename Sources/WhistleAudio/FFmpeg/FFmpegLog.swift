import WhistleSystem

/// What ffmpeg says about a file while it decodes it, which saves asking ffprobe.
final class FFmpegLog {
    /// The tags that hold a date, best first. Apple's survives the export that resets `creation_time`.
    private static let dateNames: [String] = ["com.apple.quicktime.creationdate", "creation_time", "date"]
    /// How messages end whose cause is the disk, the network or the machine.
    private static let outsideCauses: [String] = [
        "Input/output error", "Cannot allocate memory", "Stale file handle", "Transport endpoint is not connected",
        "Host is down", "Connection timed out", "No such device", "Too many open files", "Permission denied",
        "Resource temporarily unavailable",
    ]
    /// ffmpeg's status when most packets could not be decoded. It gives 1 for other errors, and 255 after a signal.
    private static let tooManyErrors: Int32 = 69

    private(set) var firstError: String?
    private(set) var isProtected: Bool = false
    private var outsideError: String?
    private(set) var hasTornPacket: Bool = false
    /// The name of the sound's codec, such as `flac`.
    private(set) var codec: String?
    private var duration: Double = 0
    private var isDurationGuessed: Bool = false
    private var lacksSoundTrack: Bool = false
    private var tags: [String: String] = [:]
    private var trackDepth: StreamFormat.Depth?
    /// Whether the description of the input is over, so that errors are about decoding.
    private var isDecoding: Bool = false
    private var hasOtherTracks: Bool = false

    var dateTags: [String] { Self.dateNames.compactMap { tags[$0] } }
    var title: String? { tags["title"] }
    var depth: StreamFormat.Depth { trackDepth ?? .bits16 }

    /// The seconds that the container gives, or 0 if they are a guess or might be a video's.
    var promisedDuration: Double { isDurationGuessed || hasOtherTracks ? 0 : duration }

    /// Why ffmpeg gave no sound.
    func failure(of layout: Layout) -> AudioError {
        if isProtected { return .protected }
        if let damage = layout.damage { return .damaged(damage.cause) }
        let holdsNoSound: Bool = lacksSoundTrack || layout.container == .other
        return holdsNoSound ? .notAudio : .damaged(firstError ?? "ffmpeg could not read it")
    }

    /// Throws unless the file itself is why ffmpeg ended as it did. What it gave otherwise is not all of the sound.
    func check(_ exit: ChildProcess.Exit, of layout: Layout, gaveSound: Bool) throws(HelperFailure) {
        // Some of its readers call the early end of a file an input error.
        let expectsErrors: Bool = layout.damage != nil || layout.container == .other && !gaveSound
        if let outsideError, !expectsErrors { throw HelperFailure("ffmpeg", cause: outsideError) }
        let hasRefused: Bool = exit == .code(1) && firstError != nil && (!gaveSound || expectsErrors)
        guard !exit.isSuccess, !hasRefused, exit != .code(Self.tooManyErrors) else { return }
        throw HelperFailure("ffmpeg", cause: exit.cause)
    }

    /// Throws unless a run that decodes nothing went well.
    func requireSuccess(_ exit: ChildProcess.Exit, of layout: Layout) throws {
        try check(exit, of: layout, gaveSound: false)
        guard exit.isSuccess else { throw failure(of: layout) }
    }

    /// Takes in a line such as `[aac @ 0x55d1] [error] invalid band type`.
    func add(_ line: String) {
        var rest: Substring = line[...]
        var level: Substring = ""
        while rest.first == "[", let close = rest.firstIndex(of: "]") {
            level = rest[..<close].dropFirst()
            rest = rest[close...].dropFirst().drop { $0 == " " }
        }
        switch level {
        case "error", "fatal", "panic": addError(rest)
        case "warning" where rest.hasPrefix("Estimating duration"): isDurationGuessed = true
        case "warning" where rest.hasPrefix("Packet corrupt"): hasTornPacket = true
        case "warning" where rest.hasPrefix("DRM protected"): isProtected = true
        case "info" where !isDecoding: addDescription(rest)
        default: break
        }
    }

    private func addError(_ message: Substring) {
        if message.hasPrefix("Stream map") { lacksSoundTrack = true }
        outsideError = outsideError ?? Self.outsideCauses.first(where: message.hasSuffix)?.asCause
        // Complaints about the clock of ffmpeg's output do not matter: nothing reads it.
        guard !message.split(separator: " ").contains("monotonically") else { return }
        let label: String = "\(FFmpegCommand.inputName): "
        firstError = firstError ?? String(message.dropFirst(message.hasPrefix(label) ? label.count : 0)).asCause
    }

    private func addDescription(_ text: Substring) {
        let words: [Substring] = text.split { $0 == " " || $0 == "," }
        if text.hasPrefix("Stream mapping:") {
            isDecoding = true
            // Complaints so far came from tags, or from probing a video or a cover. Any about the sound come again.
            firstError = nil
        } else if words.first == "Duration:", let clock = words.dropFirst().first {
            duration = clock.split(separator: ":").reduce(0) { $0 * 60 + (Double($1) ?? 0) }
        } else if text.hasPrefix("Stream #") {
            if trackDepth == nil, words.contains("Audio:") {
                trackDepth = Self.depth(words)
                codec = words.drop { $0 != "Audio:" }.dropFirst().first.map(String.init)
            } else {
                hasOtherTracks = true
            }
        } else if let colon = text.firstIndex(of: ":"),
            case let name = text[..<colon].filter({ $0 != " " }).lowercased(),
            (Self.dateNames + ["title"]).contains(name)
        {
            tags[name] = tags[name] ?? String(text[colon...].dropFirst(2))
        }
    }

    /// From a description such as `Audio: alac, 48000 Hz, mono, s32p (24 bit)`.
    private static func depth(_ words: [Substring]) -> StreamFormat.Depth {
        if words.contains(where: { $0.hasPrefix("pcm_f") }) { return .float }
        // Samples come as floats, which hold 24 bits.
        return words.contains { $0 == "s32" || $0 == "s32p" } ? .bits24 : .bits16
    }
}
