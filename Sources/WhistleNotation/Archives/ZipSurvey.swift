import WhistleSystem

/// What the directory of a zip file tells before anything is unpacked.
struct ZipSurvey {
    /// The score, if the zip is a compressed MusicXML file.
    ///
    /// `container.xml` should name it, but is often malformed. Beside the score there are at most its single parts,
    /// so it is the largest XML file.
    private(set) var score: FilePath?

    /// Throws if the members would exceed `allowance`. Damage shows later, when they are read.
    init(_ source: ArchiveReader.Source, allowance: ArchiveAllowance) throws(NotationError) {
        guard let reader = try? ArchiveReader(source) else { return }
        var allowance: ArchiveAllowance = allowance
        var hasContainer: Bool = false
        var largest: ArchiveReader.Item?
        while let member = try? reader.next() {
            try allowance.admit(memberOf: member.size)
            if member.path == "META-INF/container.xml" {
                hasContainer = true
            } else if ["xml", "musicxml"].contains(member.path.ending), member.size ?? 0 > largest?.size ?? -1 {
                largest = member
            }
        }
        score = hasContainer ? largest?.path : nil
    }
}
