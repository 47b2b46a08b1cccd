import WhistleModel

extension Database {
    private static let solversShown: Int = 10

    package func statistics(for viewer: PersonName) throws -> Statistics {
        let visible: SQL = .isVisible(to: viewer)
        var suggestions: Int = 0
        var duration: Double = 0
        try forEachRow(in: "whistle", selecting: "total(suggestion_count), total(duration)", where: visible) { row in
            suggestions += row[0]
            duration += row[1]
        }
        var audioBytes: Int = 0
        let isHeard: SQL = "EXISTS (SELECT 1 FROM whistle w WHERE w.audio_id = a.id AND \(visible))"
        try forEachRow(in: "audio", as: "a", selecting: "total(size)", where: isHeard) { audioBytes += $0[0] }
        let solved: [Int64: Int] = try solvedCounts(for: viewer)
        let solvers: [Statistics.Solver] = try names().compactMap { id, name in
            solved[id].map { Statistics.Solver(name: name, solved: $0) }
        }
        return Statistics(
            genres: try genreSummaries(for: viewer), suggestions: suggestions, tunes: try tuneCount(),
            duration: duration, audioBytes: audioBytes,
            solvers: Array(solvers.sorted { $0.solved > $1.solved }.prefix(Self.solversShown)))
    }
}
