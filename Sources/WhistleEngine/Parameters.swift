import WhistleSystem
let experiment: Environment = .current
func knob(_ name: String, _ usual: Float) -> Float { experiment["K_" + name].flatMap { Float($0) } ?? usual }

/// The numbers that the engine was tuned with. Those that are fitted are in Weights.swift.
let tuned: Parameters = Parameters()

struct Parameters {
    /// The seconds of pitch in a usual hum.
    let usualSeconds: Float = 6
    let tunes: Tunes = Tunes()
    let map: Map = Map()
    let sweep: Sweep = Sweep()
    let warp: Warp = Warp()
    let songs: Songs = Songs()
    let played: Played = Played()
    let words: Words = Words()
    let grouping: Grouping = Grouping()
    let similar: Similar = Similar()
    let timeline: Timeline = Timeline()

    struct Tunes {
        /// Simple phrases are in many songs. Outside this range, a note more or less tells nothing more.
        let tellingNotes: ClosedRange<Float> = 4...12
        /// The steps of 2,000 tunes' outlines.
        let usualSteps: Float = 300_000
        /// The share of a query by which it may begin before the tune does.
        let earlyStart: Float = 0.015
        /// The share of a query that a line may lack before it is plainly another passage.
        let fullOverhang: Float = 0.04
        /// An item that fits a segment so much better than the best does is a second tune in the recording.
        let secondTuneLead: Float = 0.45
    }

    struct Map {
        /// Semitones by which a hum may miss: the deviation of a bell curve.
        let tolerance: Float = knob("tolerance", 0.72)
        /// A step that varies less than this is not raised to full contrast, since little in it is a tune.
        let faintest: Float = knob("faintest", 0.15)
        /// Drones earn less: this share of the mean of the steps around, a second each way, is taken off.
        let droneShare: Float = knob("drone", 0.5)
        /// What a lead instrument counts for where nobody sings, and under a voice.
        let leadAlone: Float = knob("leadAlone", 0.8)
        let leadUnderVoice: Float = knob("leadUnder", 0.2)
    }

    struct Sweep {
        let steps: Int = Int(knob("steps", 3))
        /// How many times longer a song may take than its hum. Warping covers what lies between and somewhat beyond.
        let tempos: [Float] = knob("tempo2", 1.22) == 0 ? [knob("tempo1", 1)] : [knob("tempo1", 0.82), knob("tempo2", 1.22)]
        /// Chance fits fewer rows better. This much for each unit of the tempo's logarithm makes up for it.
        let tempoBias: Float = knob("tempoBias", 0.2)
        /// How much of a song's chance level is taken from its promise.
        let chanceShare: Float = knob("chanceShare", 0.9)
        /// What a rest in a hum loses where the tune is sounding, in standard deviations.
        let restWeight: Float = knob("restWeight", 1.5)
        let skip: Float = knob("sskip", 3)
        let stall: Float = knob("sstall", 5)
    }

    struct Warp {
        /// In standard deviations.
        let skip: Float = knob("skip", 0.8)
        let stall: Float = knob("stall", 1.5)
        let drift: Float = knob("drift", 4.5)
        /// What it counts for that the song moves to the hum's next pitch and from its last, and starts a note with it.
        let changeWeight: Float = knob("change", 0.3)
        let onsetWeight: Float = knob("onset", 0.2)
        /// A path is sought at between so many steps a row.
        let slopes: ClosedRange<Float> = knob("slope1", 0.6)...knob("slope2", 1.5)
        /// A note earns no more than this mean gain, so that a few loud ones cannot make up for the rest.
        let fullNote: Float = knob("fullNote", 0.5)
        /// Semitones between two rows that start another note.
        let noteStep: Float = 0.7
    }

    struct Songs {
        let finalists: Int = Int(knob("finalists", 24))
        /// In the matcher's rough order, beside the mean gain: the gain of notes, and how far the tempo wanders.
        let noteWeight: Float = 1.2
        let unevennessWeight: Float = 5
        /// What a part of a long hum earns there for being in the key of the part before.
        let sameKeyBonus: Float = 0.15
        /// Seconds by which a part may begin early or late, and still follow the part before.
        let followingSeconds: Double = 2.5
        /// The share of their steps in which copies of a recording have the same pitch.
        let copyLikeness: Float = 0.8
    }

    struct Played {
        /// A query with a melody and more clarity than this is one voice or whistle.
        let soloClarity: Float = knob("solo", 0.6)
        /// A peak that has long been sounding counts for less, by this share of its usual level.
        let steadyShare: Float = 0.5
        /// The strongest cells of a clip that the first stage counts, and the songs that it passes on.
        let cells: Int = Int(knob("cells", 400))
        let finalists: Int = Int(knob("pfinalists", 120))
        /// A song's own spread counts for at most this many times the usual, since its right place widens it.
        let widestSpread: Float = knob("widest", 1.5)
        /// The logarithm of the deviations at which a clip needs no second.
        let clearFit: Float = 2.1
        /// The share of their peaks that copies of a recording have in common.
        let copyLikeness: Float = 0.45
    }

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

    struct Similar {
        /// Two whistles are paired when this is the mean of their scores for each other.
        let pairedScore: Double = 0.6
    }

    struct Timeline {
        /// Seconds of pause or talk after which even the same tune is a new passage.
        let longestPause: Double = 30
        /// Seconds. A shorter pause is a breath, after which a tune is taken to go on unless another is recognised.
        let breath: Double = 0.6
        /// A first match with this score is more than chance, though it may not be confident.
        let recognisedScore: Double = 0.3
    }
}
