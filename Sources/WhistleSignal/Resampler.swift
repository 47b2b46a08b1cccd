import WhistleSystem

/// Changes the sample rate of one channel with a windowed sinc, keeping its pitch, timing and length.
package struct Resampler {
    /// Zero crossings on each side of the kernel. With a Blackman window, what would alias is over 70 dB down.
    private static let crossings: Double = 16
    /// The share of the lower Nyquist frequency at which the filter is half-way down.
    private static let passband: Double = 0.9
    /// Enough for an exact kernel between any two usual rates. Odd rates use the nearest earlier one.
    private static let mostPhases: Int = 640

    private let inputRate: Int
    private let outputRate: Int
    private let phases: Int
    /// The length of each kernel: a multiple of 4.
    private let width: Int
    private let kernels: [Double]
    /// The input that is still needed, after half a kernel of silence.
    private var pending: [Double]
    private var dropped: Int = 0
    private var received: Int = 0
    private var produced: Int = 0

    package init(from inputRate: Int, to outputRate: Int) {
        let divisor: Int = Self.greatestCommonDivisor(inputRate, outputRate)
        self.inputRate = inputRate / divisor
        self.outputRate = outputRate / divisor
        let cutoff: Double = Self.passband * min(1, Double(outputRate) / Double(inputRate))
        let phases: Int = min(outputRate / divisor, Self.mostPhases)
        let width = Int((Self.crossings / cutoff / 2).rounded(.up)) * 4
        kernels = (0..<phases).flatMap { Self.kernel(width: width, cutoff: cutoff, delay: Double($0) / Double(phases)) }
        self.phases = phases
        self.width = width
        pending = [Double](repeating: 0, count: width / 2 - 1)
    }

    /// The output that `samples` completes.
    package mutating func process(_ samples: [Double]) -> [Double] {
        received += samples.count
        pending += samples
        return drain()
    }

    /// The rest of the output.
    package mutating func finish() -> [Double] {
        pending += [Double](repeating: 0, count: width)
        return drain()
    }

    private mutating func drain() -> [Double] {
        var output: [Double] = []
        while case let time = produced * inputRate, time / outputRate < received,
            case let start = time / outputRate - dropped, start + width <= pending.count
        {
            output.append(convolve(at: start, phase: time % outputRate * phases / outputRate))
            produced += 1
        }
        let spent: Int = min(pending.count, produced * inputRate / outputRate - dropped)
        pending.removeFirst(spent)
        dropped += spent
        return output
    }

    private func convolve(at start: Int, phase: Int) -> Double {
        pending.withUnsafeBufferPointer { samples in
            kernels.withUnsafeBufferPointer { weights in
                // Four sums that do not wait for each other.
                var sums: (Double, Double, Double, Double) = (0, 0, 0, 0)
                var sample: Int = start
                var weight: Int = phase * width
                while sample < start + width {
                    sums.0 += samples[sample] * weights[weight]
                    sums.1 += samples[sample + 1] * weights[weight + 1]
                    sums.2 += samples[sample + 2] * weights[weight + 2]
                    sums.3 += samples[sample + 3] * weights[weight + 3]
                    sample += 4
                    weight += 4
                }
                return sums.0 + sums.1 + sums.2 + sums.3
            }
        }
    }

    private static func greatestCommonDivisor(_ first: Int, _ second: Int) -> Int {
        second == 0 ? first : greatestCommonDivisor(second, first % second)
    }

    private static func kernel(width: Int, cutoff: Double, delay: Double) -> [Double] {
        let weights: [Double] = (0..<width).map { tap in
            let distance = Double(tap - (width / 2 - 1)) - delay
            let angle: Double = .pi * distance * cutoff
            let turn: Double = 2 * .pi * distance / Double(width)
            return (angle == 0 ? 1 : Double.sin(angle) / angle)
                * (0.42 + 0.5 * Double.cos(turn) + 0.08 * Double.cos(2 * turn))
        }
        let sum: Double = weights.reduce(0, +)
        return weights.map { $0 / sum }
    }
}
