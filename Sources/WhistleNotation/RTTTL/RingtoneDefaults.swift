/// The middle section of a ringtone, such as `d=4,o=5,b=100`. What it leaves out is as the format says.
struct RingtoneDefaults {
    /// The fraction of a whole note that a note without a length lasts.
    private(set) var division: Int = 4
    private(set) var octave: Int = 6
    private var beatsPerMinute: Int = 63

    var secondsPerWhole: Double { 4 * 60 / Double(beatsPerMinute) }

    /// Nil when `section` is something else.
    init?(_ section: ArraySlice<UInt8>) {
        guard section.count <= 100 else { return nil }
        var hasSetting: Bool = false
        for setting in section.filter({ !$0.isBlank }).split(whereSeparator: { $0.scalar == "," }) {
            var scanner: TextScanner = TextScanner(setting)
            guard let key = scanner.take(through: "="), key.count == 1 else { return nil }
            guard let value = scanner.takeNumber(), value > 0 else { continue }
            switch key.string.lowercased() {
            case "d": division = value
            case "o": octave = value
            case "b": beatsPerMinute = value
            default: continue
            }
            hasSetting = true
        }
        guard hasSetting || section.isEmpty else { return nil }
    }
}
