import WhistleCore
import WhistleMelody

/// A written tune in the library.
package struct Tune: Identifiable, Equatable, Sendable, Codable {
    package let id: Identifier<Tune>
    package let title: String
    package let source: String?
    /// Seconds, to the millisecond.
    package let duration: Double

    package init(id: Tune.ID, title: String, source: String?, duration: Double) {
        self.id = id
        self.title = title
        self.source = source
        self.duration = duration.rounded(places: 3)
    }
}

/// A tune with the notes of its likeliest melody.
package struct TuneDetail: Sendable, Codable {
    package let tune: Tune
    package let notes: [Note]

    private enum CodingKeys: CodingKey { case notes }

    package init(tune: Tune, notes: [Note]) {
        self.tune = tune
        self.notes = notes
    }

    package init(from decoder: any Decoder) throws {
        tune = try Tune(from: decoder)
        notes = try decoder.container(keyedBy: CodingKeys.self).decode([Note].self, forKey: .notes)
    }

    package func encode(to encoder: any Encoder) throws { try tune.adding(["notes": notes]).encode(to: encoder) }
}

/// Some tunes, in the order they were added.
package struct TunePage: Sendable, Codable {
    package let tunes: [Tune]
    package let next: String?

    package init(tunes: [Tune], next: String?) {
        self.tunes = tunes
        self.next = next
    }
}
