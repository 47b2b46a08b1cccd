extension PersonName {
    /// A viewer who owns nothing, and so sees only what is public. No one can have this name.
    package static let nobody: PersonName = PersonName(stored: "")
}

extension Whistler {
    /// Stores the melody of a new whistle, without the search that `hints` makes. The whistle is safe already, and
    /// `identify` computes a melody that is missing, so nothing here fails.
    package func learnMelody(of whistle: Whistle) { _ = try? learnMelody(of: whistle.audioID) }
}
