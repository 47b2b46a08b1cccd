import WhistleCore

/// Usage figures, of what one viewer can see.
package struct Statistics: Sendable, JSONRepresentable {
    package let genres: [GenreSummary]
    package let suggestions: Int
    package let tunes: Int
    /// Seconds of sound, over all whistles.
    package let duration: Double
    /// The space that the recordings take, each counted once.
    package let audioBytes: Int
    /// Who named the most of other people's whistles, best first.
    package let solvers: [(name: String, solved: Int)]

    package var whistles: Int { genres.reduce(0) { $0 + $1.count } }
    package var solved: Int { genres.reduce(0) { $0 + $1.solved } }
    package var solvedShare: Double { whistles == 0 ? 0 : Double(solved) / Double(whistles) }

    package var json: JSON {
        .object([
            "whistles": whistles, "solved": solved, "solvedShare": solvedShare.rounded(places: 3),
            "suggestions": suggestions, "tunes": tunes, "duration": duration.rounded(places: 3),
            "audioBytes": audioBytes, "genres": genres,
            "solvers": solvers.map { JSON.object(["name": $0.name, "solved": $0.solved]) },
        ])
    }
}

extension Database {
    private static let solversShown: Int = 10

    package func statistics(for viewer: PersonName) throws -> Statistics {
        let visible: SQL = .isVisible(to: viewer)
        let totals: [(suggestions: Int, duration: Double)] = try rows(
            "SELECT total(suggestion_count), total(duration) FROM whistle w WHERE \(visible)"
        ) { (suggestions: $0[0], duration: $0[1]) }
        let audioBytes: Int? = try value(
            """
            SELECT total(size) FROM audio a
            WHERE EXISTS (SELECT 1 FROM whistle w WHERE w.audio_id = a.id AND \(visible))
            """)
        let solved: [Int64: Int] = try solvedCounts(for: viewer)
        let solvers: [(name: String, solved: Int)] = try names().compactMap { id, name in solved[id].map { (name, $0) }
        }
        return Statistics(
            genres: try genreSummaries(for: viewer), suggestions: totals.first?.suggestions ?? 0,
            tunes: try tuneCount(),
            duration: totals.first?.duration ?? 0, audioBytes: audioBytes ?? 0,
            solvers: Array(solvers.sorted { $0.solved > $1.solved }.prefix(Self.solversShown)))
    }
}
