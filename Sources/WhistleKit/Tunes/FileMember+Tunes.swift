import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore

extension FileMember {
    package func tunes(matching search: SearchWords?, after: Tune.ID?, limit: Int?) throws -> TunePage {
        let found: [Tune] = try store.read {
            try $0.tunes(matching: search, after: after, limit: limit.map { min($0, .max - 1) + 1 })
        }
        guard let limit, found.count > limit else { return TunePage(tunes: found, next: nil) }
        return TunePage(tunes: Array(found.prefix(limit)), next: found.prefix(limit).last?.id.description)
    }

    package func detail(ofTune id: Tune.ID) throws -> TuneDetail {
        try store.read { TuneDetail(tune: try $0.existingTune(id), notes: try $0.score(of: id)?.melody ?? []) }
    }
}

extension Database {
    func existingTune(_ id: Tune.ID) throws -> Tune {
        guard let tune = try tune(id) else {
            throw WhistleError(.notFound, "there is no tune \(id)", remedy: .listTunes)
        }
        return tune
    }

    /// Every line of a tune.
    func score(of id: Tune.ID) throws -> Score? {
        try tune(id).map { Score(title: $0.title, encodedLines: try notes(of: id) ?? []) }
    }
}
