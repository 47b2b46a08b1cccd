import WhistleMelody

/// Reads ringtones in Nokia's Ring Tone Text Transfer Language: `name:d=4,o=5,b=100:8c6,e.,p`.
struct RTTTLReader: TuneReader {
    private let fileName: String
    private var scanner: TextScanner
    /// Read ahead, because a title depends on whether the file has other tunes.
    private var upcoming: Ringtone?
    private var count: Int = 0

    init?(_ file: TuneFile) {
        fileName = file.name
        scanner = TextScanner(file.text.utf8)
        upcoming = takeRingtone()
        if upcoming == nil { return nil }
    }

    mutating func next() -> [Finding] {
        guard let ringtone = upcoming.take() else { return [] }
        count += 1
        guard count <= NotationLimit.tunes.maximum else {
            return [.problem(TuneProblem(.overLimit(.tunes), number: count, title: nil, isLast: true))]
        }
        upcoming = takeRingtone()
        let name: String = ringtone.name.prefix(200).string.singleSpaced
        do {
            return [.tune(try ringtone.score(title: title(of: name)))] + ringtone.unread.warning
        } catch {
            return [.problem(TuneProblem(error, number: count, title: name.isEmpty ? nil : name))]
        }
    }

    /// The name inside is cut to ten letters, so it serves only to tell the tunes of one file apart.
    private func title(of name: String) -> String {
        guard !TuneTitle.isPlaceholder(name) else { return fileName }
        if TuneTitle.isCode(fileName) || TuneTitle.isPlaceholder(fileName) { return name }
        return count == 1 && upcoming == nil ? fileName : "\(fileName.prefix(200)) - \(name)"
    }

    /// Finds the next defaults between colons. What stands before them is the name, and what follows the notes.
    private mutating func takeRingtone() -> Ringtone? {
        var name: ArraySlice<UInt8> = []
        while let section = scanner.take(through: ":")?.trimmed {
            let lastLine: ArraySlice<UInt8> = section[(section.lastIndex(where: \.isLineEnd) ?? section.startIndex)...]
            guard let defaults = RingtoneDefaults(section) ?? RingtoneDefaults(lastLine.trimmed) else {
                name = lastLine
                continue
            }
            var ahead: TextScanner = scanner
            let ringtone: Ringtone = Ringtone(name: name, defaults: defaults, from: &ahead)
            // The defaults may be left out, but two colons in a row are in much other text.
            guard !lastLine.isEmpty || ringtone.isUnmistakable else { continue }
            scanner = ahead
            return ringtone
        }
        return nil
    }
}
