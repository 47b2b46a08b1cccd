import WhistleAudio
import WhistleCore

/// The part of a whistle that is to become a new one.
package struct Cut: RequestBody {
    package let at: Double?
    /// Nil goes to the end.
    package let seconds: Double?

    package enum CodingKeys: CodingKey, CaseIterable { case at, seconds }

    package init(at: Double?, seconds: Double?) {
        self.at = at
        self.seconds = seconds
    }

    package var part: AudioPart {
        get throws(WhistleError) {
            guard at ?? 0 >= 0, seconds ?? 1 > 0 else {
                throw .usage("a clip starts at 0 or later, and lasts more than 0 seconds")
            }
            return AudioPart(start: at ?? 0, length: seconds)
        }
    }
}
