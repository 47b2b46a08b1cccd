/// A part of a recording that is being read as one channel. Channels in opposite phase add up instead of cancelling.
package final class MonoSound {
    /// Pitch tracking gains nothing from a higher rate.
    private static let highestRate: Int = 48_000

    package let sampleRate: Int
    private let mono: Converter

    init(_ excerpt: Excerpt) {
        sampleRate = min(excerpt.format.sampleRate, Self.highestRate)
        mono = Converter(excerpt, to: StreamFormat(sampleRate: sampleRate, channels: 1))
    }

    /// The next samples; nil at the end.
    package func read() throws -> [Float]? { try mono.read().map { $0[...].converted { Float($0) } } }
}
