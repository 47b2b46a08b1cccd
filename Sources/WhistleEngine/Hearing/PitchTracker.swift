import WhistleSignal

/// Turns up to about half a minute of sound into one pitch a frame, leaving out whatever is no melody.
enum PitchTracker {
    /// Below these rates little of a whistle or a voice survives, and no recorder goes above them.
    static let sampleRates: ClosedRange<Int> = 4_000...10_000_000

    typealias Section = (frames: [PitchFrame], isSolo: Bool)

    /// Sound of under a second has no frames.
    static func canTrack(_ samples: [Float], sampleRate: Int) -> Bool {
        sampleRates.contains(sampleRate) && samples.count >= sampleRate
    }

    static func track(samples: [Float], sampleRate: Int) -> Section {
        guard canTrack(samples, sampleRate: sampleRate) else { return ([], false) }
        let detections = Detections(DecimatedSamples(samples: samples, sampleRate: sampleRate))
        let voice = PitchTrack(voice: detections.periods)
        let tones = PitchTrack(tones: detections.tones)
        let singing: [Float] = Singing.odds(of: voice, in: detections)
        let sounds: [SoundKind] = SoundKind.kinds(singing: singing, tones: tones, in: detections)
        var frames: [PitchFrame] = sounds.indices.map { index in
            switch sounds[index] {
            case .other: PitchFrame()
            case .song: voice.frame(at: index)
            case .tone: tones.frame(at: index)
            }
        }
        Tunefulness.keepMelody(in: &frames, sounds: sounds, singing: singing)
        return (frames, detections.isSolo)
    }
}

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

/// What the detectors find in each frame of a sound, before anything is decided.
struct Detections {
    /// The share of a frame's amplitude in each band.
    typealias Timbre = SIMD8<Float>

    private(set) var tones: [Tone?] = []
    private(set) var periods: [Periods] = []
    private(set) var timbres: [Timbre] = []

    /// Whether it is plainly one voice or whistle, and no record: the louder half is periodic, and it stops for breath.
    var isSolo: Bool {
        let powers: [Float] = periods.map(\.power)
        let usual: Float = powers.median ?? 0
        let clarity: Float = periods.filter { $0.power >= usual }.map { min(1, $0.strengths[0]) }.mean
        return clarity >= tuned.played.soloClarity
            && powers.quantile(0.8) ?? 0 > tuned.played.soloContrast * (powers.quantile(0.1) ?? 0)
    }

    init(_ samples: DecimatedSamples) {
        var spectrogram = Spectrogram(samples)
        var voice = VoiceDetector(for: spectrogram)
        for first in stride(from: 0, to: spectrogram.frameCount, by: FrameLanes.scalarCount) {
            spectrogram.analyse(from: first)
            ToneDetector.appendTones(in: spectrogram, to: &tones)
            voice.appendPeriods(in: spectrogram, to: &periods)
            Self.appendTimbres(in: spectrogram, to: &timbres)
        }
        tones.removeLast(tones.count - spectrogram.frameCount)
        periods.removeLast(periods.count - spectrogram.frameCount)
        for (index, tone) in tones.enumerated() {
            if let tone, tone.isClear, tone.isAlone { periods[index].offer(tone) }
        }
    }

    private static func appendTimbres(in spectrogram: Spectrogram, to timbres: inout [Timbre]) {
        let bins = Int(tuned.detections.bandWidth / spectrogram.binWidth)
        let bands: [FrameLanes] = (0..<Timbre.scalarCount).map { band in
            spectrogram.foreground.dropFirst(band * bins).prefix(bins).reduce(.zero, +).squareRoot()
        }
        let total: FrameLanes = bands.reduce(FrameLanes(repeating: 1e-20), +)
        for lane in total.indices {
            timbres.append(Timbre(bands.lazy.map { $0[lane] }) / total[lane])
        }
    }
}
