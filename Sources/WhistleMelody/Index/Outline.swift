/// The rough shape of a melody, which the first stage of matching scans: a byte of pitch for every fifth of a second.
///
/// An octave is 256 levels, so a byte's arithmetic takes no notice of which octave a note is in.
enum Outline {
    /// Eight ticks would nearly halve the scan, but blur the quick notes of pop songs. Five gain nothing.
    static let ticksPerStep: Int = 6
    static let levelsPerSemitone: Float = 256 / 12

    /// Appends the mean pitch of each step of `line`.
    static func append(_ line: Line, to steps: inout [UInt8]) {
        var sum: Int = 0
        var filled: Int = 0
        for run in line.runs {
            var left: Int = run.ticks
            while left > 0 {
                let taken: Int = min(left, ticksPerStep - filled)
                sum += taken * Int(run.pitch)
                filled += taken
                left -= taken
                guard filled == ticksPerStep else { break }
                steps.append(level(of: Float(sum) / Float(ticksPerStep) / Line.stepsPerSemitone))
                sum = 0
                filled = 0
            }
        }
        if filled > 0 { steps.append(level(of: Float(sum) / Float(filled) / Line.stepsPerSemitone)) }
    }

    /// The byte for a pitch in semitones.
    @inline(__always)
    static func level(of pitch: Float) -> UInt8 {
        UInt8(truncatingIfNeeded: (pitch * levelsPerSemitone).nearestInteger)
    }
}
