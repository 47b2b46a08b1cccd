/// Chooses one period or a rest for every frame, so that the voice is as periodic and as smooth as it can be.
enum VoicePath {
    /// The strength at which a frame is as likely a rest as a note.
    private static let restStrength: Float = 0.3
    /// The cost of each semitone between neighbouring frames. An octave slip must last to pay for itself.
    private static let leapCost: Float = 0.04
    /// The cost of starting or ending a note.
    private static let voicingCost: Float = 0.2
    /// Frames with less than this share of the power of the loud ones are rests.
    private static let quietShare: Float = 0.003
    private static let rest: Int = 4

    /// The pitch of each frame on the best path (Viterbi's algorithm), nil in rests.
    static func pitches(through frames: [Periods]) -> [Float?] {
        let loud: Float = frames.filter { $0.strengths[0] > restStrength }.map(\.power).quantile(0.9) ?? 0
        var totals: SIMD8<Float> = .zero
        var previous: Periods = Periods()
        var origins: [SIMD8<UInt8>] = []
        for frame in frames {
            var next: SIMD8<Float> = SIMD8(repeating: -.infinity)
            var origin: SIMD8<UInt8> = .zero
            let isAudible: Bool = frame.power > loud * quietShare
            for state in 0...rest where state == rest || (isAudible && frame.strengths[state] > 0) {
                for source in 0...rest {
                    let cost: Float =
                        state == rest || source == rest
                        ? (state == source ? 0 : voicingCost)
                        : leapCost * abs(frame.pitches[state] - previous.pitches[source])
                    if totals[source] - cost > next[state] {
                        next[state] = totals[source] - cost
                        origin[state] = UInt8(source)
                    }
                }
                next[state] += state == rest ? restStrength : frame.strengths[state]
            }
            totals = next - next[rest]
            origins.append(origin)
            previous = frame
        }

        var state: Int = (0...rest).max { totals[$0] < totals[$1] } ?? rest
        var pitches: [Float?] = Array(repeating: nil, count: frames.count)
        for index in frames.indices.reversed() {
            pitches[index] = state == rest ? nil : frames[index].pitches[state]
            state = Int(origins[index][state])
        }
        return pitches
    }
}
