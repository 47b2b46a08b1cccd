import WhistleKit

struct Stats: Command {
    static let declaration: Declaration = Declaration(
        name: "stats", summary: "Show counts, best solvers and space used", examples: ["stats"])

    init(_ arguments: Arguments) {}

    func run(in context: Context) throws {
        let statistics: Statistics = try context.member().statistics()
        try context.console.present(statistics, records: records(of: statistics)) { lines(of: statistics, width: $0) }
    }

    private func records(of statistics: Statistics) -> [PipeRecord] {
        var records: [PipeRecord] = [
            ["whistles", statistics.whistles], ["solved", statistics.solved], ["solvedShare", statistics.solvedShare],
            ["suggestions", statistics.suggestions], ["tunes", statistics.tunes], ["duration", statistics.duration],
            ["audioBytes", statistics.audioBytes],
        ]
        for genre in statistics.genres { records.append(["genre", genre.name, genre.count, genre.solved]) }
        for solver in statistics.solvers { records.append(["solver", solver.name, solver.solved]) }
        return records
    }

    private func lines(of statistics: Statistics, width: Int) -> [Text] {
        let totals: [Text] = [
            "\(statistics.whistles.counting("whistle"), .bold), \(statistics.solved.grouped) solved (\(statistics.solvedShare.percent))",
            "\(statistics.suggestions.counting("suggestion")), \(statistics.tunes.counting("written tune"))",
            "\(statistics.duration.clock) of sound in \(statistics.audioBytes.byteSize)",
        ]
        let solvers: [Text] = Table.lines(
            [.init("BEST SOLVERS"), .init("SOLVED", .number)],
            statistics.solvers.map { [Text($0.name), Text($0.solved.grouped)] },
            width: width)
        let blocks: [[Text]] = [totals, Genres.table(statistics.genres.filter { $0.count > 0 }, width: width), solvers]
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }
}
