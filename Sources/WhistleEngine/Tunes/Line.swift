import WhistleModel
import WhistleSignal

/// One melodic line in the form that is searched, whether it was written or recorded.
struct Line: Sendable {
    /// A stretch of one pitch, in the two bytes that are stored.
    struct Run: BitwiseCopyable {
        /// The most ticks that one run holds.
        static let longest: Int = 63

        /// Quarter semitones, with the line's middle pitch at 128.
        let pitch: UInt8
        let onsetAndTicks: UInt8

        init(pitch: UInt8, ticks: Int, onset: Onset) {
            self.pitch = pitch
            onsetAndTicks = onset.rawValue << 6 | UInt8(ticks)
        }

        var ticks: Int { Int(onsetAndTicks & 63) }
        var onset: Onset { Onset(rawValue: onsetAndTicks >> 6) ?? .note }
    }

    /// What begins at the start of a run.
    enum Onset: UInt8 {
        case nothing, note, phrase
    }

    /// Time that was left out, such as the silence before the first note or most of a long rest.
    struct Gap {
        var tick: Int
        var seconds: Double
    }

    static let stepsPerSemitone: Float = 4
    /// The middle pitch of a line, in the semitones that its runs count from 0.
    static let middleSemitone: Float = 128 / stepsPerSemitone
    /// A note at least this many ticks long, with the rest after it, is taken to end a phrase.
    private static let phraseEnd: Int = 22
    /// In a recording, so is a rest of this many ticks.
    private static let breath: Int = 6
    /// Ticks on each side that smooth a recorded pitch. Together they span one cycle of vibrato.
    private static let smoothing: Int = 3

    private(set) var runs: [Run] = []
    private(set) var gaps: [Gap] = []
    let secondsPerTick: Double

    init(runs: [Run], gaps: [Gap], secondsPerTick: Double) {
        self.runs = runs
        self.gaps = gaps
        self.secondsPerTick = secondsPerTick
    }

    /// Takes notes in order. Those with times that make no sense are left out.
    init(_ written: [Note]) {
        let notes: [Note] = written.filter { (0..<1e9).contains($0.start) && (0..<1e9).contains($0.duration) }
        let intervals: [Double] = notes.indices.map { index in
            index + 1 < notes.count ? max(0, notes[index + 1].start - notes[index].start) : notes[index].duration
        }
        secondsPerTick = Pace.secondsPerTick(intervals: intervals)
        let middle = Float(notes.map(\.pitch).median ?? 0)
        if let first = notes.first, first.start > 0 { gaps.append(Gap(tick: 0, seconds: first.start)) }
        var position: Double = 0
        var tick: Int = 0
        for (note, interval) in zip(notes, intervals) {
            let excess: Double = interval / secondsPerTick - Double(Run.longest)
            position += min(interval / secondsPerTick, Double(Run.longest))
            let length: Int = min(Int(position + 0.5) - tick, Run.longest)
            guard length > 0 else { continue }
            let onset: Onset = (runs.last?.ticks ?? .max) >= Self.phraseEnd ? .phrase : .note
            runs.append(Run(pitch: Self.code(Float(note.pitch) - middle), ticks: length, onset: onset))
            tick += length
            if excess > 0 { gaps.append(Gap(tick: tick, seconds: excess * secondsPerTick)) }
        }
    }

    init(_ contour: Contour) {
        secondsPerTick = contour.secondsPerTick
        let ticks: [Contour.Tick] = contour.ticks
        let middle: Float = ticks.map(\.pitch).median ?? 0
        var cutSeconds: Double = 0
        var resting: Int = Self.breath
        for (index, tick) in ticks.enumerated() {
            let missing =
                Double(tick.frame) * Melody.frameDuration - Double(index) * secondsPerTick - cutSeconds
            if missing > secondsPerTick {
                gaps.append(Gap(tick: index, seconds: missing))
                cutSeconds += missing
            }
            let nearby: Range<Int> = (index - Self.smoothing..<index + Self.smoothing + 1).clamped(to: ticks.indices)
            let pitch: UInt8 = Self.code(ticks[nearby].steadyPitch - middle)
            let onset: Onset = !tick.isOnset ? .nothing : resting >= Self.breath ? .phrase : .note
            resting = tick.isRest ? resting + 1 : 0
            if onset == .nothing, let last = runs.last, last.pitch == pitch, last.ticks < Run.longest {
                runs[runs.count - 1] = Run(pitch: pitch, ticks: last.ticks + 1, onset: last.onset)
            } else {
                runs.append(Run(pitch: pitch, ticks: 1, onset: onset))
            }
        }
    }

    private static func code(_ semitones: Float) -> UInt8 {
        UInt8(clamping: 128 + (semitones.clamped(to: -64...64) * stepsPerSemitone).nearestInteger)
    }

    /// Seconds from the start of the tune or recording to a tick.
    func seconds(atTick tick: Int) -> Double {
        gaps.prefix { $0.tick <= tick }.reduce(Double(tick) * secondsPerTick) { $0 + max(0, $1.seconds) }
    }
}
