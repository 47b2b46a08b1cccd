import WhistleAudio
import WhistleKit
import WhistleSystem

/// Asks about a take while it is being made, one question at a time, and says when it has heard enough.
///
/// The page's `guessing.js` follows the same rules.
final class LiveAnswer {
    /// Seconds of sound from one look to the next, unless a look takes longer.
    private static let lookInterval: Double = 2
    /// Each look is another chance to be wrong. So this many in a row must be confident of one title,
    private static let agreeingLooks: Int = 2
    /// and the last must score this. A written tune never does, since it may always be a relative.
    private static let stoppingScore: Double = 0.995
    private static let stoppingScoreOfTune: Double = 0.97
    /// Each look sends all of the take, and a longer one names nothing more.
    private static let longestLook: Double = 60

    /// Seconds. Longer than a breath, or the search for the next line.
    private static let closingSilence: Double = 3
    /// Silence is 18 dB under the level that the take has reached for half a second, which no click does.
    private static let silenceRatio: Int = 8
    private static let loudSeconds: Double = 0.5
    private static let peaksPerSecond: Int = 20

    /// The latest answer.
    private(set) var latest: Identified?
    private let sampleRate: Int
    private let ask: @Sendable (AudioInput) throws -> Identified
    private var samples: [Int16] = []
    private var peaks: [Int] = []
    private var look: Background<Identified>?
    private var lookedAt: Double = 0
    /// How many of the latest looks were confident of its title.
    private var agreement: Int = 0

    init(sampleRate: Int, ask: @escaping @Sendable (AudioInput) throws -> Identified) {
        self.sampleRate = sampleRate
        self.ask = ask
    }

    var isSure: Bool {
        guard agreement >= Self.agreeingLooks, let answer = latest?.identification.answer else { return false }
        return answer.score >= (answer.tuneID == nil ? Self.stoppingScore : Self.stoppingScoreOfTune)
    }

    /// Whether silence has followed a melody.
    var hasFallenSilent: Bool {
        let recent: ArraySlice<Int> = peaks.suffix(Int(Self.closingSilence) * Self.peaksPerSecond)
        let threshold: Int = (recent.max() ?? 0) * Self.silenceRatio
        return latest != nil && peaks.count { $0 > threshold } >= Int(Self.loudSeconds * Double(Self.peaksPerSecond))
    }

    func add(_ block: [Int16]) {
        guard seconds < Self.longestLook else { return }
        samples += block
        let stretch: Int = sampleRate / Self.peaksPerSecond
        while samples.count >= (peaks.count + 1) * stretch {
            peaks.append(samples[(peaks.count * stretch)...].prefix(stretch).reduce(0) { max($0, abs(Int($1))) })
        }
        // The next look waits for the next block, so that none begins after the answer that ends the take.
        guard look?.isDone != true else { return collect() }
        guard look == nil, seconds - lookedAt >= Self.lookInterval else { return }
        lookedAt = seconds
        look = Background { [samples, sampleRate, ask] in
            let file = try File.scratch()
            let writer = try TakeWriter(file: file, sampleRate: sampleRate)
            try writer.append(samples)
            try writer.finish()
            return try ask(AudioInput(file: file, name: "the take", source: nil, date: nil))
        }
    }

    /// Waits for the look that is under way. One that fails, as before any melody, only ends an agreement.
    func collect() {
        guard let finished = look.take() else { return }
        let answer: Identified? = try? finished.value()
        let title: String? = answer?.identification.answer?.fullTitle
        agreement = title == nil ? 0 : title == latest?.identification.answer?.fullTitle ? agreement + 1 : 1
        latest = answer ?? latest
    }

    private var seconds: Double { Double(samples.count) / Double(sampleRate) }
}
