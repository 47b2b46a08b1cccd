/// What the name of a track or voice says that it plays.
enum PartRole {
    case melody
    case accompaniment
    case drums
    case unknown

    private static let melodyWords: Set<String> = Set(
        wordsOf: "melody melodie melodia melodi melo vocal vocals vox lead tune theme soprano canto gesang chant")
    private static let accompanimentWords: Set<String> = Set(
        wordsOf: """
            bass basso basse bajo chord chords accompaniment accomp acc backing background harmony pad rhythm
            descant counter left lh
            """)
    private static let drumWords: Set<String> = Set(
        wordsOf: "drum drums drumkit drumset percussion perc snare hihat cymbal cymbals schlagzeug batterie bateria")

    init(name: String) {
        let words: Set<String> = Set(name.words)
        if !words.isDisjoint(with: Self.drumWords) && !words.contains("steel") {
            self = .drums
        } else if !words.isDisjoint(with: Self.accompanimentWords) {
            self = .accompaniment
        } else {
            self = words.isDisjoint(with: Self.melodyWords) ? .unknown : .melody
        }
    }
}
