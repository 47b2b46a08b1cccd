let tuned: Parameters = Parameters()

/// The numbers that the engine was tuned with, by the stage that uses them. Those that are fitted are in Weights.swift.
///
/// Unless a line says otherwise, each is the value that ranked real hums best. After a change, search again and refit,
/// as docs/evaluation.md describes; and raise the method of whatever stored bytes it bears on.
struct Parameters {
    /// The seconds of pitch in a usual hum.
    let usualSeconds: Float = 6
    /// A moment of a query counts for less by this power of the share of the query that is near its pitch.
    let commonDiscount: Float = 0.25

    let tunes: Tunes = Tunes()
    struct Tunes {
        /// Simple phrases are in many songs. Outside this range, a note more or less tells nothing more.
        let tellingNotes: ClosedRange<Float> = 4...12
        /// The steps of 2,000 tunes' outlines.
        let usualSteps: Float = 300_000
        /// What the weights were fitted on, beyond which they say nothing: the seconds of pitch in a query, the logarithm
        /// of the most steps over the usual, and the numbers of whistles.
        let seconds: ClosedRange<Float> = 2...10
        let largestSize: Float = 3.5
        let whistles: ClosedRange<Float> = 8...150
        /// The share of a query by which it may begin before the tune does.
        let earlyStart: Float = 0.015
        /// The share of a query that a line may lack before it is plainly another passage.
        let fullOverhang: Float = 0.04
        /// The share of a segment that a whistle must fit before it may turn to another tune.
        let leastBeforeBreak: Float = 0.6
        /// Two people often hum parts of a tune that only overlap. A fit is partial when a whistle holds this share of it.
        let partialOverlap: Range<Float> = 0.35..<0.8
        /// What the second stage charges for overhang when it looks for such a fit.
        let partialOverhang: Float = 0.8
        /// People hum near a tune's own tempo, if they know it and the book has it. Past this logarithm, one does not.
        let strangeTempo: Float = 0.25
        /// An item that fits a segment so much better than the best does is a second tune in the recording.
        let secondTuneLead: Float = 0.45
    }

    let map: Map = Map()
    struct Map {
        /// Semitones by which a hum may miss: the deviation of a bell curve.
        let tolerance: Float = 0.77
        /// A step that varies less than this is not raised to full contrast, since little in it is a tune.
        let faintest: Float = 0.12
        /// Drones earn less: this share of the mean of the steps around, a second each way, is taken off.
        let droneShare: Float = 0.3
        /// What a lead instrument counts for where nobody sings.
        let leadWeight: Float = 1.5
        /// Where a voice is this likely on average, over four seconds, a lead instrument counts for nothing.
        let singing: Float = 0.4
        /// Of pairs of maps by both methods, 99% of one recording share more of their pitches, and 0.1% of two.
        let sameRecording: Float = 0.35
    }

    let sweep: Sweep = Sweep()
    struct Sweep {
        /// How many times longer a song may take than its hum. Warping covers what lies between and somewhat beyond.
        let tempos: [Float] = [0.82, 1.16, 1.6]
        /// The same for the coarse sweep. The fine one then tries those within a factor of `nearTempo` of the better.
        let coarseTempos: [Float] = [0.8, 1.2]
        let nearTempo: Float = 1.5
        /// Chance fits fewer rows better. This much for each unit of the tempo's logarithm makes up for it.
        let tempoBias: Float = 0.27
        /// How much of a song's chance level is taken from its promise.
        let chanceShare: Float = 0.3
        /// Added to a peak's gain, since the other pitch classes lie about this far below nothing.
        let floor: Float = 0.6
        /// What a term of the tune's presence counts for, in standard deviations.
        let presenceWeight: Float = 2.2
        /// The terms of presence that a row gives just inside the edge of a note, and of absence just outside.
        let edgeWeight: Float = 0.7
    }

    let warp: Warp = Warp()
    struct Warp {
        /// In standard deviations.
        let skip: Float = 0.8
        let stall: Float = 1.5
        let drift: Float = 3.5
        /// What it costs to wait for the song's next line, and for each step of singing that goes by meanwhile.
        let wait: Float = 2
        let missedVoice: Float = 1
        /// The steps for which a path is sought to wait in one rest, and in all.
        let longestWait: Int = 40
        let longestWaits: Int = 64
        /// What it counts for that the song moves to the hum's next pitch and from its last, and starts a note with it.
        let changeWeight: Float = 0.3
        let onsetWeight: Float = 0.2
        /// A path is sought at between so many steps a row.
        let slopes: ClosedRange<Float> = 0.8...1.25
        /// What the tune's presence earns in a note and loses in a rest, and its rise where the hum's does.
        let presenceWeight: Float = 0.7
        let restWeight: Float = 1.5
        let edgeWeight: Float = 0.5
    }

    let songs: Songs = Songs()
    struct Songs {
        /// Semitones within which a pitch fits, the most that a miss counts for, and the most squared ones that a move does.
        let nearMiss: Float = 1.2
        let largestMiss: Float = 2
        let largestMove: Float = 0.5
        /// In the matcher's rough order, beside the mean gain: how far the tempo wanders.
        let unevennessWeight: Float = 5
        /// What a part of a long hum earns there for being in the key of the part before.
        let sameKeyBonus: Float = 0.15
        /// Seconds by which a part may begin early or late, and still follow the part before.
        let followingSeconds: Double = 2.5
        /// The share of their steps in which copies of a recording have the same pitch.
        let copyLikeness: Float = 0.8
    }

    let played: Played = Played()
    struct Played {
        /// One voice or whistle is this periodic, and has so many times the power in its notes that it has in its breaths.
        let soloClarity: Float = 0.69
        let soloContrast: Float = 20
        /// A peak that has long been sounding counts for less, by this share of its usual level.
        let steadyShare: Float = 0.5
        /// A clip's highest band counts for this many times its lowest, since rooms and traffic are loudest low down.
        let treble: Float = 3
        /// The strongest cells of a clip that the first stage counts, and the songs that it passes on.
        let cells: Int = 700
        let finalists: Int = 200
        /// A song's own spread counts for at most this many times the usual, since its right place widens it.
        let widestSpread: Float = 1.5
        /// The logarithm of the deviations at which a clip needs no second.
        let clearFit: Float = 2.1
        /// The same, at which it needs no other speed. Chance reaches 2.25.
        let unmistakableFit: Float = 2.5
        /// The same, from which a fit can show that two recordings are copies.
        let copyFit: Float = 1.75
        /// The share of their peaks that copies of a recording have in common.
        let copyLikeness: Float = 0.45
    }

    let words: Words = Words()
    struct Words {
        /// The share of its letters that remembered words may have wrong.
        let mostEdited: Float = 0.34
        /// The texts that a library counts as having at least, and the most that the logarithm of rarity counts for.
        let fewestTexts: Int = 500
        let rarest: Float = 7
        /// A line falls where the sound matched if it starts within these seconds of that.
        let timely: ClosedRange<Double> = -5...10
        /// Words make an answer sure only if its sound alone gives it this probability.
        let leastBySound: Double = 0.05
    }

    let grouping: Grouping = Grouping()
    struct Grouping {
        /// Mean semitones within which two written tunes fit a query with the same notes: about a note in ten.
        let writtenTolerance: Float = 0.25
        /// The same when either is a whistle, with errors of its own.
        let whistledTolerance: Float = 0.35
        /// And for tunes that are alike as wholes, or when one has no title and their strengths are near: nothing is
        /// hidden by taking that for a copy.
        let looseTolerance: Float = 0.5
        let nearStrength: Float = 0.2
        /// Tunes are alike as wholes when they differ in no more than this share of their notes.
        let wholeTolerance: Float = 0.12
        /// Otherwise both must cover this much of the segment.
        let leastCoverage: Float = 0.7
    }

    let similar: Similar = Similar()
    struct Similar {
        /// From this probability on, a whistle may be listed as a best guess.
        let guessedScore: Double = 0.05
        /// Two whistles are paired when this is the mean of their scores for each other.
        let pairedScore: Double = 0.6
        /// The most that the field's strength counts for, since it may be full of the same tune, and the most that a
        /// whistle's distance behind the first does.
        let strongestField: Float = 0.5
        let furthestBehind: Float = 0.3
    }

    let timeline: Timeline = Timeline()
    struct Timeline {
        /// Seconds of pause or talk after which even the same tune is a new passage.
        let longestPause: Double = 30
        /// Seconds. A shorter pause is a breath, after which a tune is taken to go on unless another is recognised.
        let breath: Double = 0.6
        /// A first match with this score is more than chance, though it may not be confident.
        let recognisedScore: Double = 0.3
    }

    let pitchTrack: PitchTrack = PitchTrack()
    struct PitchTrack {
        /// Tones with less than this share of the power of the loud ones are not the whistler's.
        let quietShare: Float = 0.0003
        /// A tone that has fallen to this share of its power within `echoFrames` is the room's echo.
        let echoShare: Float = 0.004
        let echoFrames: Int = 8
        /// A dip to this share of the power on both sides parts two notes.
        let dipShare: Float = 0.4
        /// Semitones between neighbouring frames that break a run.
        let largestGlide: Float = 3
        /// A short run this many semitones from the pitches around it is a slip of the tracker, the voice or the lips.
        let strayDistance: Float = 9.5
        let longestStray: Int = 6
    }

    let detections: Detections = Detections()
    struct Detections {
        /// Hertz between the bands whose shares of the sound make its timbre. They are about as wide as a formant.
        let bandWidth: Float = 450
    }

    let soundKind: SoundKind = SoundKind()
    struct SoundKind {
        /// A frame's evidence for a tone, on the scale of `Singing.odds`: a lone one, a pure one over talk or rumble, and
        /// a voice without one.
        let loneTone: Float = 10
        let pureTone: Float = 3
        let missingTone: Float = -5
        /// A lone tone is also evidence of song, though less, so that a fiddle is heard across both ranges.
        let loneToneInSong: Float = 6
        /// What a change of kind costs while the sound goes on, and in a pause.
        let changeCost: Float = 260
        let changeCostInPause: Float = 130
    }

    let tunefulness: Tunefulness = Tunefulness()
    struct Tunefulness {
        /// Semitones that a melody spans at least. Beeps and the remains of mains hum span less.
        let narrowestRange: Float = 0.9
        /// What the odds of singing must add up to.
        let leastOdds: Float = 25
    }

    let singing: Singing = Singing()
    struct Singing {
        /// Frames of a rest that is a break in the voice. A longer one is a pause, and says nothing.
        let longestBreak: Int = 10
        /// What a frame of voice earns as song besides: leaving a little talk in costs less than losing notes.
        let lean: Float = 1.3
        /// A frame's timbre is compared with the mean of its own unbroken run and of so many on either side.
        let nearRuns: Int = 3
        /// The weights are fitted on pieces of so many frames, whose logarithm of the odds of song is their sum over `scale`.
        let fittedFrames: Int = 28
        let scale: Float = 40
        /// Semitones within which five frames are held, and three are still.
        let heldRange: Float = 0.6
        let stillRange: Float = 0.4
    }

    let spectrogram: Spectrogram = Spectrogram()
    struct Spectrogram {
        /// Three periods of the lowest voice.
        let windowDuration: Double = 0.048
        /// That rank lies far below the mean of noise, so a multiple of it is subtracted.
        let backgroundMultiple: Float = 6
    }

    let tone: Tone = Tone()
    struct Tone {
        /// About 590 Hz. A pure hum can be as high as this, and is better followed as a voice.
        let highestHum: Float = 74
    }

    let toneDetector: ToneDetector = ToneDetector()
    struct ToneDetector {
        let range: ClosedRange<Float> = 420...4_300
        /// The highest peak of white noise is about 6 times the power around it, and seldom 15.
        let clearance: Float = 18
        /// A voice has another harmonic within this factor of its strongest.
        let isolation: Float = 10
        /// Rumble and handling noise lie below this, and say nothing about harmonics.
        let lowestHarmonic: Float = 170
        /// A fiddle's second, third or fourth harmonic may be this many times stronger than its fundamental.
        let strongestHarmonic: Float = 40
    }

    let intonation: Intonation = Intonation()
    struct Intonation {
        /// What it costs for the tuning to move one step between notes, in squared semitones.
        let driftCost: Float = 0.06
    }

    let heldPitch: HeldPitch = HeldPitch()
    struct HeldPitch {
        /// What another note costs, in semitones of error on one steady frame. Less takes vibrato and scoops for notes.
        let noteCost: Float = 1.2
        /// The most that one frame's error counts for.
        let largestError: Float = 1.5
        /// A pitch that moves this many semitones a frame has half the say of a steady one.
        let glide: Float = 0.35
        let fewestFrames: Int = 2
        /// Neighbours that are closer than this many semitones are one note that has sagged.
        let smallestStep: Float = 0.6
    }

    let periods: Periods = Periods()
    struct Periods {
        /// About 740 Hz. A higher note's period is only a few samples long.
        let highestPrecisePitch: Float = 78
        let toneBonus: Float = 0.3
    }

    let voiceDetector: VoiceDetector = VoiceDetector()
    struct VoiceDetector {
        let range: ClosedRange<Float> = 62...1_100
        /// Harmonics fade out above this frequency, where they blur as the pitch moves.
        let rollOff: Float = 1200
        /// And below this one, where a room is loudest.
        let rumble: Float = 100
        /// How far the correlation of a steady tone has fallen at a lag of half the window.
        let windowDecay: Float = 0.7
        /// Every multiple of a period fits as well as the period, so each octave up earns this much.
        let octaveBonus: Float = 0.04
        /// Peaks of noise reach this height.
        let weakestPeak: Float = 0.2
    }

    let voicePath: VoicePath = VoicePath()
    struct VoicePath {
        /// The strength at which a frame is as likely a rest as a note.
        let restStrength: Float = 0.3
        /// The cost of each semitone between neighbouring frames. An octave slip must last to pay for itself.
        let leapCost: Float = 0.04
        /// The cost of starting or ending a note.
        let voicingCost: Float = 0.2
        /// Frames with less than this share of the power of the loud ones are rests.
        let quietShare: Float = 0.003
        let rest: Int = 4
    }

    let comparison: Comparison = Comparison()
    struct Comparison {
        /// All lines that keep nearer than this to one pitch are much alike, so their differences count for more.
        let leastMovement: Float = 1.2
        /// Most lines differ by more semitones than this, and need no closer look.
        let unrelated: Float = 0.8
    }

    let contour: Contour = Contour()
    struct Contour {
        /// A pitch that moves this many semitones a frame has half the weight of a steady one.
        let halfWeightSlope: Float = 0.6
        /// A rest says little: the written note may have ended too, or another may have been swallowed.
        let restWeight: Float = 0.12
        /// A pitch that stays this many semitones from its note has started another.
        let noteChange: Float = 0.9
        /// Frames. Closer onsets belong to one note.
        let shortestNote: Int = 4
        let slowTick: Double = 1.13
    }

    let pace: Pace = Pace()
    struct Pace {
        /// The geometric mean of the seconds from note to note in a usual song.
        let usualNote: Double = 0.38
        /// How much of the difference from the usual pace is taken out of a melody near it. Some is kept, because people
        /// tend to sing a tune near its tempo and counting their notes is inexact.
        let correction: Double = 0.3
        /// No melody is left further from the usual pace than this factor. People hum a pop song near its own tempo, so a
        /// tighter bound loses more than it gains.
        let largestResidue: Double = 2
    }

    let fineStage: FineStage = FineStage()
    struct FineStage {
        /// Columns by which the segment may run ahead of or behind an even tempo, nearly a second.
        let reach: Int = 14
        let tempos: ClosedRange<Float> = 0.35...2.5
        /// Many people flatten leaps, whistlers most of all. Few widen them.
        let intervalScales: ClosedRange<Float> = 0.65...1.15
        /// How far the measured width of intervals is believed.
        let intervalTrust: Float = 0.8
        /// The logarithm of the cost rises by these for the squared logarithm of the tempo, and the logarithm of the scale.
        let tempoPenalty: Float = 0.55
        let intervalPenalty: Float = 0.3
        /// A singer has changed octave when this share of the segment lies an octave out. The logarithm of the cost then
        /// rises by `jumpPenalty`, since chance has had another try.
        let leastJumpedShare: Float = 0.08
        let jumpPenalty: Float = 0.15
        /// A line that hardly moves fits many segments cheaply, so the logarithm of the cost falls by this much of the
        /// logarithm of its notes.
        let noteReward: Float = 0.09
        let usualNoteCount: Float = 14
    }

    let lineMatch: LineMatch = LineMatch()
    struct LineMatch {
        /// The best few chance fits cost about this share of the one that chance is judged from.
        let chanceShare: Float = 0.88
        /// A whistle has errors of its own, so it fits its song worse than the written notes do by about this much.
        let whistleAllowance: Float = 0.26
        /// What the part of a segment outside a line counts as, in multiples of chance.
        let overhang: Float = 1.12
        /// The strength of an item in a segment that it does not fit.
        let weakest: Float = -0.15
    }

    let lineSearch: LineSearch = LineSearch()
    struct LineSearch {
        /// The other tempos at which a query is read, and what their fits must make up for.
        let fasterTempo: Double = 1.6
        let slowerTempo: Double = 0.65
        let secondHandicap: Float = 0.13
        /// A reading whose best fit is this strong has the right tempo, even when a rival is close behind.
        let convincingStrength: Float = 0.4
        /// A rough fit is clear when it costs less than this share of the tenth.
        let clearShare: Float = 0.72
    }

    let rendition: Rendition = Rendition()
    struct Rendition {
        /// A note with less weight than this fell in a rest or a glide.
        let leastWeight: Float = 0.45
        /// Semitones by which a line moves to another note, and by which a singer at least follows it.
        let leastStep: Float = 0.9
        let leastFollowing: Float = 0.35
        /// What the logarithm of the cost rises by if every note is unsung, goes the wrong way, or is a repeat that was
        /// sung as one long note.
        let unsungPenalty: Float = 0.3
        let wrongWayPenalty: Float = 0.4
        let slurredPenalty: Float = 0.15
        /// The most that the logarithm of a note's wrong length counts for.
        let largestStretch: Float = 0.7
        /// Rows of rest that are a breath, and the columns by which the phrase after it may start early or late.
        let breathRows: Int = 3
        let phraseSlack: Int = 2
        /// Semitones that are added to a mean miss, so that its logarithm has a floor.
        let leastMiss: Float = 0.1
    }

    let outlineScan: OutlineScan = OutlineScan()
    struct OutlineScan {
        /// The most that a steady pitch costs, and the most that a rest or a glide does.
        let steadyCap: Float = 12
        let restCap: Float = 5
        /// Levels by which the first steps may move a path's key, and by which any step may.
        let firstPull: Float = 64
        let leastPull: Int = 3
    }

    let hum: Hum = Hum()
    struct Hum {
        /// Frames of a rest that may end a line, and the most that are kept of one: two seconds.
        let breath: Int = 10
        let longestRest: Int = 62
        /// A row that spans more semitones than this is on its way between notes, and counts for less.
        let largestSpread: Float = 1.2
        let glideWeight: Float = 0.8
        /// Semitones between two rows that start another note, and the seconds that a note counts as lasting at least.
        let noteStep: Float = 0.7
        let shortestNote: Float = 0.15
        /// A row counts for less by this power of its note's length.
        let lengthDiscount: Float = 0.3
    }

    /// For the second stage, which knows neither the tempo nor the key.
    let roughCosts: AlignmentCosts = AlignmentCosts(
        keySpacing: 0.75, wrongPitch: 3, rightPitch: 0.25, octaveJump: 0.4, warp: 0.45, warpInRest: 0.15,
        missedOnset: 0.5, writtenOnsetFactor: 1, drift: 1.5, overhang: 1.2, phraseStart: 1, noteStart: 1.5,
        otherStart: 1.5)

    /// For the last stage, which sees the line at the query's tempo and near its key.
    let fineCosts: AlignmentCosts = AlignmentCosts(
        keySpacing: 0.34, wrongPitch: 3, rightPitch: 0.09, octaveJump: 0.08, warp: 1.15, warpInRest: 0.35,
        missedOnset: 0.9, writtenOnsetFactor: 2, drift: 1, overhang: 1.0, phraseStart: 1.5, noteStart: 4,
        otherStart: 4.5)
}
