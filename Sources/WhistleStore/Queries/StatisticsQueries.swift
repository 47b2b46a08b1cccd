import WhistleCore
import WhistleModel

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
        let solvers: [Statistics.Solver] = try names().compactMap { id, name in
            solved[id].map { Statistics.Solver(name: name, solved: $0) }
        }
        return Statistics(
            genres: try genreSummaries(for: viewer), suggestions: totals.first?.suggestions ?? 0,
            tunes: try tuneCount(),
            duration: totals.first?.duration ?? 0, audioBytes: audioBytes ?? 0,
            solvers: Array(solvers.sorted { $0.solved > $1.solved }.prefix(Self.solversShown)))
    }
}
