import CEngine
import WhistleSignal
import WhistleSystem

/// The trained network that tells which pitch of a mix is sung, and which a lead instrument plays.
///
/// It computes what Tools/Listener/network.py does, where its design is explained; change both together.
struct Network {
    /// For one step, the probability of each pitch, in thirds of a semitone from `SongMap.lowestPitch`.
    typealias Heard = (voice: [Float], lead: [Float])

    static let lowestHertz: Double = 440 * Double.exp2(Double(SongMap.lowestPitch - 12 - 69) / 12)
    static let bandsPerOctave: Int = 36
    static let bandCount: Int = 246
    /// The steps on each side that bear on a step.
    static let reach: Int = 1 + dilations.reduce(0, +)

    private static let channels: Int = whistle_layer_channels
    private static let pitches: Int = 144
    private static let semitones: Int = pitches / 3
    private static let dilations: [Int] = [1, 2, 4, 8]
    /// The bands of the multiples of the lowest pitch at which each measure is read: ½, 1, 1½, 2, 3 and so on.
    private static let contrastBands: [Int] = [0, 36, 57, 72, 93, 108, 120, 129, 137, 144]
    private static let levelBands: [Int] = [36, 108]
    private static let widthBands: [Int] = [36, 72, 108]
    /// Of the usual power: what is fainter makes no difference.
    private static let floor: Float = 0.003
    private static let levelScale: Float = 0.3
    /// The logit of "none", beside those of the pitches.
    private static let silence: Float = 4
    private static let weights: [Float] = UnsafeRawBufferPointer(
        start: whistle_listener_weights(), count: whistle_listener_size()
    ).withMemoryRebound(to: Float16.self) { $0.map(Float.init) }

    /// Steps of pitches of channels, with a silent pitch on each side. They are kept, since fresh memory is slow.
    private var fine: [Float] = []
    private var cells: [Float] = []
    private var spare: [Float] = []

    /// Takes each step's bands, whose lanes are the middle and the side of one frame and then of the next.
    mutating func listen(to steps: [[FrameLanes]]) -> [Heard] {
        let fineSize: Int = (Self.pitches + 2) * Self.channels
        let size: Int = (Self.semitones + 2) * Self.channels
        fine += repeatElement(0, count: max(0, steps.count * fineSize - fine.count))
        cells += repeatElement(0, count: max(0, steps.count * size - cells.count))
        spare += repeatElement(0, count: cells.count - spare.count)
        return Self.weights.withUnsafeBufferPointer { weights in
            var layers = Layers(unused: weights[...])
            let first: whistle_layer = layers.next(steps: 1, pitches: 3, count: Self.pitches)
            let usual: Float = Self.usualPower(of: steps)
            var features: [Float] = Array(repeating: 0, count: fineSize)
            fine.withUnsafeMutableBufferPointer { fine in
                for (step, bands) in steps.enumerated() {
                    Self.fill(&features, from: bands, usual: usual)
                    whistle_apply_layer(first, features, 1, nil, fine.baseAddress?.advanced(by: step * fineSize))
                }
            }
            whistle_apply_layer(layers.next(steps: 3, pitches: 5, stride: 3), fine, steps.count, nil, &cells)
            for dilation in Self.dilations {
                let context: whistle_layer = layers.next(steps: 3, pitches: 3, dilation: dilation)
                let rivals: whistle_layer = layers.next(steps: 1, pitches: 1)
                whistle_apply_layer(context, cells, steps.count, rivals.weights, &spare)
                swap(&cells, &spare)
            }
            var last: whistle_layer = layers.next(steps: 1, pitches: 1)
            last.is_linear = true
            whistle_apply_layer(last, cells, steps.count, nil, &spare)
            return steps.indices.map { step in
                let logits: Int = step * size + Self.channels
                return (probabilities(from: logits), probabilities(from: logits + 3))
            }
        }
    }

    /// The square of the middle's mean magnitude.
    private static func usualPower(of steps: [[FrameLanes]]) -> Float {
        let sum: FrameLanes = steps.reduce(.zero) { $0 + $1.reduce(.zero) { $0 + $1.squareRoot() } }
        let mean: Float = (sum[0] + sum[2]) / Float(2 * steps.count * bandCount)
        return mean * mean + 1e-10
    }

    /// Writes sixteen measures of each pitch for each of a step's frames.
    private static func fill(_ features: inout [Float], from bands: [FrameLanes], usual: Float) {
        let shares: [FrameLanes] = bands.map { $0 / usual }
        let levels: [FrameLanes] = shares.map { ($0 + floor).logarithm * levelScale }
        let widths: [FrameLanes] = shares.map {
            FrameLanes($0[1], 0, $0[3], 0) / (FrameLanes($0[1], 0, $0[3], 0) + $0 + floor)
        }
        let heights: [FrameLanes] = (0..<pitches).map { FrameLanes(repeating: 2 * Float($0) / Float(pitches - 1) - 1) }
        let contrasts: [FrameLanes] = levels.contrast(reach: bandsPerOctave / 2)
        features.withUnsafeMutableBufferPointer { features in
            var channel: Int = 0
            for (values, firsts) in [
                (contrasts, contrastBands), (levels, levelBands), (widths, widthBands), (heights, [0]),
            ] {
                for first in firsts {
                    var place: Int = channels + channel
                    for value in values[first...].prefix(pitches) {
                        features[place] = value[0]
                        features[place &+ channels / 2] = value[2]
                        place &+= channels
                    }
                    channel += 1
                }
            }
        }
    }

    /// The softmax of three neighbouring channels of each semitone.
    private func probabilities(from first: Int) -> [Float] {
        let odds: [Float] = (0..<Self.pitches).map {
            Float.exp(min(60, spare[first + $0 / 3 * Self.channels + $0 % 3] - Self.silence))
        }
        let sum: Float = odds.reduce(1, +)
        return odds.map { $0 / sum }
    }

    /// Hands out the weights in the order of their file.
    private struct Layers {
        var unused: Slice<UnsafeBufferPointer<Float>>

        mutating func next(steps: Int, pitches: Int, stride: Int = 1, dilation: Int = 1, count: Int = semitones)
            -> whistle_layer
        {
            defer { unused = unused.dropFirst((steps * pitches * channels + 1) * channels) }
            return whistle_layer(
                weights: UnsafeBufferPointer(rebasing: unused).baseAddress, steps: steps, pitches: pitches,
                stride: stride, dilation: dilation, count: count, is_linear: false)
        }
    }
}
