/// What was heard in one frame of a recording.
struct PitchFrame: Equatable, Sendable {
    /// A rest of up to this many frames, about a second and a quarter, is part of a melody.
    static let longestRest: Int = 40

    /// MIDI semitones, nil in a rest.
    var pitch: Float?
    /// Whether the sound starts afresh here, after a rest or a dip in loudness.
    var isOnset: Bool = false
}

extension RandomAccessCollection<PitchFrame> where Index == Int {
    /// The frames of melody: its notes, and the rests between them.
    var melodyLength: Int { stretches(partedBy: PitchFrame.longestRest).reduce(0) { $0 + $1.count } }

    /// The ranges from a pitch to a pitch that hold no rest of more than `pause` frames.
    func stretches(partedBy pause: Int) -> [Range<Int>] {
        var stretches: [Range<Int>] = []
        for index in indices where self[index].pitch != nil {
            if let last = stretches.last, index - last.upperBound <= pause {
                stretches[stretches.count - 1] = last.lowerBound..<index + 1
            } else {
                stretches.append(index..<index + 1)
            }
        }
        return stretches
    }
}
