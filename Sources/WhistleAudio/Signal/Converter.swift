import WhistleSignal

/// Another sound, at a given rate and number of channels. Where those already agree, samples pass untouched.
final class Converter: Sound {
    let format: StreamFormat
    private let source: any Sound
    private var mixer: Mixer
    private var resamplers: [Resampler] = []
    private var hasEnded: Bool = false

    init(_ source: any Sound, to format: StreamFormat) {
        self.source = source
        self.format = format
        mixer = Mixer(from: source.format.channels, to: format.channels)
        if source.format.sampleRate != format.sampleRate {
            let resampler = Resampler(from: source.format.sampleRate, to: format.sampleRate)
            resamplers = [Resampler](repeating: resampler, count: format.channels)
        }
    }

    func read() throws -> [Double]? {
        if resamplers.isEmpty {
            guard let block = try source.read() else { return nil }
            return source.format.channels == format.channels ? block : interleave(mixer.mix(block))
        }
        guard !hasEnded else { return nil }
        guard let block = try source.read() else {
            hasEnded = true
            return interleave(resamplers.indices.map { resamplers[$0].finish() })
        }
        return interleave(mixer.mix(block).enumerated().map { resamplers[$0].process($1) })
    }

    private func interleave(_ channels: [[Double]]) -> [Double] {
        guard let first = channels.first, channels.count > 1 else { return channels.first ?? [] }
        var samples: [Double] = [Double](repeating: 0, count: first.count * channels.count)
        for (number, channel) in channels.enumerated() {
            for frame in channel.indices { samples[frame * channels.count + number] = channel[frame] }
        }
        return samples
    }
}

/// Changes the number of channels.
struct Mixer {
    /// How a channel has compared with the mix of those before it, over everything so far.
    private struct Agreement {
        var product: Double = 0
        var ownEnergy: Double = 0
        var mixEnergy: Double = 0

        /// A correlation under -0.5 means reversed wiring: the two sides of a real stereo image stay above it.
        var isOpposite: Bool { product < -0.5 * (ownEnergy * mixEnergy).squareRoot() }
    }

    private let inputChannels: Int
    private let outputChannels: Int
    private var agreements: [Agreement]

    init(from inputChannels: Int, to outputChannels: Int) {
        self.inputChannels = inputChannels
        self.outputChannels = outputChannels
        agreements = [Agreement](repeating: Agreement(), count: inputChannels)
    }

    /// The samples of each output channel.
    mutating func mix(_ interleaved: [Double]) -> [[Double]] {
        guard inputChannels > 1 else { return [[Double]](repeating: interleaved, count: outputChannels) }
        let channels: [[Double]] = (0..<inputChannels).map { channel in
            stride(from: channel, to: interleaved.count, by: inputChannels).map { interleaved[$0] }
        }
        if outputChannels == inputChannels { return channels }
        if outputChannels == 2 {
            // Left and right keep their sides, and everything else goes to the middle.
            let middle: [Double] = mono(Array(channels.dropFirst(2)))
            return channels.prefix(2).map { side in zip(side, middle).map { ($0 + $1) / 2 } }
        }
        return [[Double]](repeating: mono(channels), count: outputChannels)
    }

    /// The mean of the channels, with those in opposite phase turned over.
    private mutating func mono(_ channels: [[Double]]) -> [Double] {
        var sum: [Double] = channels.first ?? []
        for (number, channel) in channels.enumerated().dropFirst() {
            var agreement: Agreement = agreements[number]
            for (own, mixed) in zip(channel, sum) {
                agreement.product += own * mixed
                agreement.ownEnergy += own * own
                agreement.mixEnergy += mixed * mixed
            }
            agreements[number] = agreement
            let sign: Double = agreement.isOpposite ? -1 : 1
            for index in sum.indices { sum[index] += sign * channel[index] }
        }
        return sum.map { $0 / Double(channels.count) }
    }
}
