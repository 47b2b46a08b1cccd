import WhistleCore

/// The tunes in a whole recording, in order.
package struct Timeline: Sendable, Codable {
    /// A stretch of the recording that holds one tune, however often it is played.
    package struct Passage: Sendable, Codable {
        /// Seconds into the recording.
        package let start: Double
        package let end: Double
        package let identification: Identification

        private enum CodingKeys: CodingKey { case start, end }

        package init(seconds: Range<Double>, identification: Identification) {
            start = seconds.lowerBound.rounded(places: 2)
            end = seconds.upperBound.rounded(places: 2)
            self.identification = identification
        }

        package init(from decoder: any Decoder) throws {
            let times: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
            start = try times.decode(Double.self, forKey: .start)
            end = try times.decode(Double.self, forKey: .end)
            identification = try Identification(from: decoder)
        }

        package func encode(to encoder: any Encoder) throws {
            try identification.adding(["start": start, "end": end]).encode(to: encoder)
        }
    }

    package let passages: [Passage]

    package init(passages: [Passage]) { self.passages = passages }
}
