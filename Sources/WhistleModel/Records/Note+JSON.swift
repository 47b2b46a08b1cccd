import WhistleCore
import WhistleMelody

extension Note {
    /// `C4` for 60. The pitch is not negative.
    package static func name(ofPitch pitch: Int) -> String {
        ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B"][pitch % 12] + String(pitch / 12 - 1)
    }
}

extension Note: Codable {
    /// Far past the end of any tune, and far from any overflow.
    private static let times: ClosedRange<Double> = 0...1e9

    private enum CodingKeys: CodingKey { case pitch, start, duration }

    package init(from decoder: any Decoder) throws {
        let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
        try self.init(
            pitch: fields.decode(Int.self, forKey: .pitch), start: fields.decode(Double.self, forKey: .start),
            duration: fields.decode(Double.self, forKey: .duration))
        let isPlayable: Bool = (0...127).contains(pitch) && Self.times.contains(start) && Self.times.contains(duration)
        guard isPlayable else { throw WhistleError.usage("a note is out of range") }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(pitch, forKey: .pitch)
        try fields.encode(start.rounded(places: 4), forKey: .start)
        try fields.encode(duration.rounded(places: 4), forKey: .duration)
    }
}
