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
            let resampler: Resampler = Resampler(from: source.format.sampleRate, to: format.sampleRate)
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
