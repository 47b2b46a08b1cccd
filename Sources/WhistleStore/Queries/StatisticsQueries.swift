import WhistleModel

extension Database {
    private static let solversShown: Int = 10

    package func statistics(for viewer: PersonName) throws -> Statistics {
        let visible: SQL = .isVisible(to: viewer)
        var suggestions: Int = 0
        var duration: Double = 0
        try forEachSlice(of: "whistle") { ids in
            try forEachRow(
                of:
                    "SELECT total(suggestion_count), total(duration) FROM whistle w WHERE id \(SQL.between(ids)) AND \(visible)"
            ) { row in
                suggestions += row[0]
                duration += row[1]
            }
        }
        var audioBytes: Int = 0
        try forEachSlice(of: "audio") { ids in
            audioBytes +=
                try value(
                    """
                    SELECT total(size) FROM audio a
                    WHERE id \(SQL.between(ids)) AND EXISTS (SELECT 1 FROM whistle w WHERE w.audio_id = a.id AND \(visible))
                    """) ?? 0
        }
        let solved: [Int64: Int] = try solvedCounts(for: viewer)
        let solvers: [Statistics.Solver] = try names().compactMap { id, name in
            solved[id].map { Statistics.Solver(name: name, solved: $0) }
        }
        return Statistics(
            genres: try genreSummaries(for: viewer), suggestions: suggestions,
            tunes: try tuneCount(),
            duration: duration, audioBytes: audioBytes,
            solvers: Array(solvers.sorted { $0.solved > $1.solved }.prefix(Self.solversShown)))
    }
}
