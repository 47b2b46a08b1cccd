import CEngine
import WhistleSignal
import WhistleSystem

/// Up to ten seconds of a played record, ready to be laid over fingerprints at any speed from 4% slow to 4% fast.
struct PlayedClip: Sendable {
    /// Where and how a clip may lie on a song.
    struct Place: Sendable {
        /// The song's step at which it starts.
        var step: Int
        /// The half bands by which it sounds higher, and so faster, than the song.
        var speed: Int
        /// In standard deviations of the song's other places.
        var fit: Float
    }

    static let seconds: Double = 10
    /// The first stage tries every second speed, and the second those beside it too.
    static let roughSpeeds: [Int] = [-6, -4, -2, 0, 2, 4, 6]
    private static let fastest: Int = 7
    /// Each step has every half band, with room for the fastest shift on each side.
    private static let width: Int = 2 * (PeakSpectrum.bandCount + fastest)
    /// So many places of a song show how much chance fits vary.
    private static let samples: Int = 64

    private let levels: [Float]
    private let stepCount: Int
    private let speeds: [Int]
    /// For each speed, the strongest cells, as `whistle_count_peaks` wants them.
    private var cells: [Int32] = []

    /// Takes `PlayedSound.balanced`, and some of `roughSpeeds`.
    init(_ steps: [[Float]], speeds: [Int] = roughSpeeds) {
        self.speeds = speeds
        stepCount = steps.count
        let margin: [Float] = Array(repeating: 0, count: Self.fastest)
        levels = steps.reduce(into: []) { (levels: inout [Float], bands: [Float]) in
            levels += margin
            for band in bands.indices {
                let next: Float = bands[min(bands.count - 1, band + 1)]
                levels.append(bands[band])
                levels.append((bands[band] + next) / 2)
            }
            levels += margin
        }
        var strongest: [(step: Int, band: Int, level: Float)] = []
        for step in stride(from: 0, to: steps.count - 1, by: 2) {
            let pair: [Float] = zip(steps[step], steps[step + 1]).map(+)
            for band in Self.fastest / 2..<pair.count - Self.fastest / 2 where pair[band] > 0.5 {
                strongest.append((step, band, pair[band]))
            }
        }
        let kept = strongest.sorted { $0.level > $1.level }.prefix(tuned.played.cells).sorted { $0.band < $1.band }
        cells = speeds.flatMap { speed in
            kept.map { cell in
                let place: Int = (Float(cell.step) * Self.stretch(at: speed) / 2).nearestInteger
                return Int32((cell.band - speed / 2) * whistle_peak_row + place)
            }
        }
    }

    /// A clip of the same kind that is in no song: backwards, and some semitones away.
    static func decoy(of steps: [[Float]], number: Int) -> PlayedClip {
        let turn: Int = 5 * number % PeakSpectrum.bandCount
        return PlayedClip(steps.reversed().map { Array($0[turn...] + $0[..<turn]) })
    }

    /// The first stage: for each speed, where most of the song's peaks fall on the clip's strongest cells; best first.
    func roughPlaces(in peaks: UnsafeRawBufferPointer, using rows: inout [UInt8]) -> [Place] {
        let songSteps: Int = peaks.count / whistle_peaks_per_step
        let used: Int = max(0, songSteps - stepCount) / 2 + 2 * whistle_peak_lead
        let size: Int = (used + whistle_peak_tile - 1) / whistle_peak_tile * whistle_peak_tile
        if rows.isEmpty { rows = Array(repeating: 0, count: PeakSpectrum.bandCount * whistle_peak_row) }
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: speeds.count * size) { counts in
            whistle_count_peaks(
                peaks.assumingMemoryBound(to: UInt8.self).baseAddress, songSteps, cells,
                cells.count / speeds.count, speeds.count, &rows, counts.baseAddress, size)
            return speeds.enumerated().map { number, speed in
                let own = UnsafeBufferPointer(rebasing: counts[(number * size)...].prefix(used))
                let best: UInt8 = own.reduce(0, max)
                let mean = Float(own.reduce(UInt32(0)) { $0 &+ UInt32($1) }) / Float(used)
                let square = Float(own.reduce(UInt32(0)) { $0 &+ UInt32(UInt16($1) &* UInt16($1)) }) / Float(used)
                // A short song's own spread is a poor guide, so what counting alone would give has a say.
                let spread: Float = (max(0, square - mean * mean) + mean + 1).squareRoot()
                let step: Int = 2 * ((own.firstIndex(of: best) ?? 0) - whistle_peak_lead)
                return Place(step: step, speed: speed, fit: (Float(best) - mean) / spread)
            }.sorted { $0.fit > $1.fit }
        }
    }

    /// The second stage: the clip's whole spectrum at the song's peaks, near each rough place. The fit is still a sum.
    func bestPlace(near rough: [Place], in peaks: UnsafeRawBufferPointer) -> Place? {
        rough.flatMap { place in
            (place.speed - 1...place.speed + 1).flatMap { speed in
                (place.step - 2...place.step + 2).map {
                    Place(step: $0, speed: speed, fit: sum(over: peaks, from: $0, speed: speed))
                }
            }
        }.max { $0.fit < $1.fit }
    }

    /// The root mean square of the sums at some places all over a song.
    func spread(over peaks: UnsafeRawBufferPointer) -> Float {
        let room: Int = max(Self.samples, peaks.count / whistle_peaks_per_step - stepCount)
        let sums: [Float] = (0..<Self.samples).map { sum(over: peaks, from: $0 * room / Self.samples, speed: 0) }
        return sums.map { $0 * $0 }.mean.squareRoot()
    }

    /// The share of the fit that the weaker half of the clip gives. A chance fit is often of a chord or two.
    func evenness(at place: Place, in peaks: UnsafeRawBufferPointer) -> Float {
        let whole: Float = sum(over: peaks, from: place.step, speed: place.speed)
        let early: Float = sum(over: peaks, from: place.step, speed: place.speed, share: 0.5)
        return (min(early, whole - early) / max(1, whole)).clamped(to: 0...0.5)
    }

    private func sum(over peaks: UnsafeRawBufferPointer, from start: Int, speed: Int, share: Float = 1) -> Float {
        let stretch: Float = Self.stretch(at: speed)
        let steps: Range<Int> = (start..<start + max(0, Int(Float(stepCount - 1) * stretch * share)))
            .clamped(to: 0..<peaks.count / whistle_peaks_per_step)
        return levels.withUnsafeBufferPointer { levels in
            var sum: Float = 0
            for step in steps {
                let row: Int = Int(Float(step &- start) / stretch + 0.5) &* Self.width &+ Self.fastest &+ speed
                func level(_ peak: Int) -> Float {
                    levels[row &+ 2 &* Int(peaks[step &* whistle_peaks_per_step &+ peak])]
                }
                sum += (level(0) + level(1)) + (level(2) + level(3))
            }
            return sum
        }
    }

    /// The song's steps to one of the clip's.
    private static func stretch(at speed: Int) -> Float {
        Float.exp2(Float(speed) / Float(2 * PeakSpectrum.bandsPerOctave))
    }
}
