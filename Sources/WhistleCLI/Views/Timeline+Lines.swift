import WhistleKit

extension Timeline {
    /// One row a passage, for a pipe: its start and end, then its first match.
    var records: [PipeRecord] {
        passages.map { [$0.start, $0.end] + ($0.identification.records.first ?? []) }
    }

    func lines(width: Int) -> [Text] {
        passages.flatMap { passage in
            passage.identification.verdict.hanging(
                from: "\("\(passage.start.clock)–\(passage.end.clock)" as String, .bold)  ", width: width)
        }
    }
}
