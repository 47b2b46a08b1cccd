import WhistleKit
import WhistleMelody

struct ShowTune: Command {
    static let declaration: Declaration = Declaration(
        name: "tunes show", summary: "Show a tune and its melody", operands: [.tune], examples: ["tunes show 3"])

    private let id: Tune.ID

    init(_ arguments: Arguments) throws { id = try arguments.id() }

    func run(in context: Context) throws {
        let detail: TuneDetail = try context.member().detail(ofTune: id)
        let tune: Tune = detail.tune
        let notes: [Note] = detail.notes
        try context.console.present(
            detail,
            records: [tune.record]
                + notes.map { [$0.pitch, $0.start.rounded(places: 4), $0.duration.rounded(places: 4)] }
        ) { width in
            let facts: [String?] = ["tune \(id)", tune.duration.clock, notes.count.counting("note"), tune.source]
            return Text(tune.title, .bold).wrapped(to: width)
                + Text(facts.compactMap { $0 }.joined(separator: " · "), .dim).wrapped(to: width) + [""]
                + Chart.melody(notes, width: width)
        }
    }
}
