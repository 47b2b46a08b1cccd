/// One song that a query may be: the entries that share its name or hold its melody.
struct Answer {
    struct Variant {
        let evidence: Evidence
        let naming: Naming
    }

    /// Entries that are grouped. The rest fit no better than chance.
    private static let mostEntries: Int = 48
    /// Mean semitones within which two written tunes fit a query with the same notes: about a note in ten.
    private static let writtenTolerance: Float = 0.25
    /// The same when either is a recording, with errors of its own.
    private static let recordedTolerance: Float = 0.35
    /// And for tunes that are alike as wholes, or when one has no title and their strengths are near: nothing is
    /// hidden by taking that for a copy.
    private static let looseTolerance: Float = 0.5
    private static let nearStrength: Float = 0.2
    /// Tunes are alike as wholes when they differ in no more than this share of their notes.
    private static let wholeTolerance: Float = 0.12
    /// Otherwise both must cover this much of the segment.
    private static let leastCoverage: Float = 0.7
    /// What an answer without a title must make up for, since it would tell a person little even if it were right.
    private static let namelessHandicap: Float = 0.15

    /// Strongest first.
    private(set) var variants: [Variant]

    var leader: Evidence { variants[0].evidence }
    /// The best fit among those with the most meaningful title.
    var titled: Variant { variants.dropFirst().reduce(variants[0]) { $1.naming.worth > $0.naming.worth ? $1 : $0 } }
    var strength: Float {
        variants.reduce(-.infinity) {
            max($0, $1.evidence.strength - ($1.naming.worth == .nothing ? Self.namelessHandicap : 0))
        }
    }

    /// Nil for a decoy.
    var match: RankedMatch? {
        guard var match = RankedMatch(bestKnown.evidence, strength: strength) else { return nil }
        match.others = variants.filter { $0.evidence.entry != match.entry }.compactMap {
            RankedMatch($0.evidence, strength: min(strength, $0.evidence.strength))
        }
        return match
    }

    /// Among those that are titled as well as `titled` and fit nearly as well, the one whose title most of them share.
    /// A melody has many texts, and the collections agree on the one that people know.
    private var bestKnown: Variant {
        let best: Variant = titled
        let peers: [Variant] = variants.filter {
            $0.naming.worth == best.naming.worth && best.evidence.strength - $0.evidence.strength < Self.nearStrength
        }
        func votes(for variant: Variant) -> Int { peers.count { $0.naming.agrees(with: variant.naming) } }
        return peers.count < 3 ? best : peers.reduce(best) { votes(for: $1) > votes(for: $0) ? $1 : $0 }
    }

    /// Groups evidence that is strongest first into answers that are strongest first.
    static func group(
        _ ranked: [Evidence], naming: ([MelodyLibrary.Entry]) throws -> [MelodyLibrary.Entry: Naming]
    ) rethrows -> [Answer] {
        var seen: Set<MelodyLibrary.Entry?> = []
        let finalists: ArraySlice<Evidence> = ranked.filter { seen.insert($0.entry).inserted }.prefix(mostEntries)
        let namings: [MelodyLibrary.Entry: Naming] = try naming(finalists.compactMap(\.entry))
        let single: [Answer] = finalists.compactMap { evidence in
            let naming: Naming? = evidence.entry.map { namings[$0] } ?? Naming(worth: .label, song: nil)
            return naming.map { Answer(variants: [Variant(evidence: evidence, naming: $0)]) }
        }
        let grown: [Answer] = joined(single) { _, _ in true }
        // An answer that has grown may hold the name or the notes of one that it did not take at first.
        return joined(grown) { $0.variants.count > 1 || $1.variants.count > 1 }.sorted { $0.strength > $1.strength }
    }

    private static func joined(_ ranked: [Answer], comparing isWanted: (Answer, Answer) -> Bool) -> [Answer] {
        ranked.reduce(into: []) { answers, next in
            let titled: Variant = next.titled
            let place: Int? =
                answers.firstIndex { $0.sharesName(with: titled) }
                ?? answers.firstIndex { isWanted($0, next) && $0.sharesMelody(with: titled) }
            guard let place else { return answers.append(next) }
            answers[place].variants += next.variants
            answers[place].variants.sort { $0.evidence.strength > $1.evidence.strength }
        }
    }

    private func sharesName(with variant: Variant) -> Bool {
        variant.naming.song != nil && variants.contains { $0.naming.song == variant.naming.song }
    }

    private func sharesMelody(with variant: Variant) -> Bool {
        // Written notes are compared more exactly than a recording's.
        let leader: Evidence = variants.first(where: \.evidence.isWritten)?.evidence ?? leader
        guard leader.entry != nil, variant.evidence.entry != nil, let near = leader.compared(with: variant.evidence),
            near.semitones < Self.looseTolerance
        else { return false }
        let titled: Variant = leader.isWritten ? Answer(variants: variants.filter(\.evidence.isWritten)).titled : titled
        let worth: Naming.Worth = min(titled.naming.worth, variant.naming.worth)
        let areWritten: Bool = titled.evidence.isWritten && variant.evidence.isWritten
        if areWritten, titled.evidence.compared(with: variant.evidence)?.unlikeness ?? 1 <= Self.wholeTolerance {
            return true
        }
        // Songs do share phrases, so two tunes with names of their own must be alike throughout.
        guard near.coverage >= Self.leastCoverage, !areWritten || worth < .name else { return false }
        if worth == .nothing, leader.strength - variant.evidence.strength < Self.nearStrength { return true }
        // One that fits no better than chance, beside one that fits well, is another melody.
        guard variant.evidence.strength > 0 || leader.strength < Self.nearStrength else { return false }
        return near.semitones < (areWritten ? Self.writtenTolerance : Self.recordedTolerance)
    }
}

extension RankedMatch {
    fileprivate init?(_ evidence: Evidence, strength: Float) {
        guard let entry = evidence.entry else { return nil }
        self.init(entry: entry, strength: strength, at: evidence.opening?.start ?? 0)
    }
}
