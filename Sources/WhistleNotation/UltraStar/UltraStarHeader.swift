/// The `#KEY:value` lines at the top of an UltraStar song.
struct UltraStarHeader {
    private static let keys: Set<String> = ["TITLE", "ARTIST", "BPM", "GAP", "RELATIVE", "ENCODING", "VERSION"]

    private var values: [String: ArraySlice<UInt8>] = [:]
    private var isFollowedByNote: Bool = false

    /// Stops before the first line of another kind. Of a key that is given twice, the first value holds.
    init(from scanner: inout TextScanner) {
        scanner.skipBlanks()
        while scanner.take("#") {
            var line: TextScanner = TextScanner(scanner.takeLine())
            let key: String = line.take(through: ":")?.trimmed.prefix(20).string.uppercased() ?? ""
            let value: ArraySlice<UInt8> = line.rest.trimmed
            if Self.keys.contains(key) && !value.isEmpty { values[key] = values[key] ?? value }
            scanner.skipBlanks()
        }
        isFollowedByNote = ":*FRGP-BE".utf8.contains(scanner.peek())
    }

    subscript(key: String) -> ArraySlice<UInt8>? { values[key] }

    /// The files of other music games start alike, but go on otherwise.
    var isOfSong: Bool { isFollowedByNote && (values["BPM"] != nil || values["TITLE"] != nil) }
    /// Whether the beats of each line of lyrics count from its start.
    var isRelative: Bool { ["yes", "true"].contains(values["RELATIVE"]?.string.lowercased()) }
    /// Seconds until beat 0.
    var gap: Double { (values["GAP"].flatMap(Self.decimal) ?? 0) / 1000 }

    /// "Artist - Title", as the files of such songs are named.
    func title() throws(NotationError) -> String? {
        let title: String = try TuneTitle.checked(values["TITLE"] ?? [])
        guard !TuneTitle.isPlaceholder(title) else { return nil }
        let artist: String = try TuneTitle.checked(values["ARTIST"] ?? [])
        return TuneTitle.isPlaceholder(artist) ? title : try TuneTitle.checked(Array("\(artist) - \(title)".utf8)[...])
    }

    /// Until version 2 of the format, a tempo counts quarter notes and the beats of the notes are sixteenths.
    func secondsPerBeat(atTempo text: ArraySlice<UInt8>) -> Double? {
        guard let tempo = Self.decimal(text), tempo >= 0.001 else { return nil }
        var version: TextScanner = TextScanner(values["VERSION"] ?? [])
        return (version.takeNumber() ?? 0 >= 2 ? 60 : 15) / tempo
    }

    /// A number with a decimal point or a decimal comma.
    private static func decimal(_ text: ArraySlice<UInt8>) -> Double? {
        let digits: [UInt8] = text.prefix(40).map { $0.scalar == "," ? UInt8(ascii: ".") : $0 }
        return Double(digits[...].string).flatMap { abs($0) < 1e9 ? $0 : nil }
    }
}
