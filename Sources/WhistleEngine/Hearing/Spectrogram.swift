import WhistleSignal
import WhistleSystem

/// Power spectra of a signal's frames, with its steady background (mains hum, fans, hiss) taken out.
struct Spectrogram {
    /// The background of a bin is the `backgroundRank`th lowest of this many frames spread over the recording.
    private static let backgroundFrames: Int = 32
    /// Low enough that a note sounding for four fifths of the time is not taken for background.
    private static let backgroundRank: Int = 5

    let frameCount: Int
    let window: [Float]
    /// The length of the transform. At least a quarter of it is padding, so that correlations do not wrap around.
    let size: Int
    let rate: Double
    /// The spectra of the frames last analysed, as heard.
    private(set) var power: [FrameLanes]
    /// The same without the background.
    private(set) var foreground: [FrameLanes]

    private let signal: DecimatedSamples
    private var transform: FourierTransform
    private var windowed: [FrameLanes]
    private var background: [Float] = []

    var binWidth: Float { Float(rate) / Float(size) }

    /// The signal must be longer than one window.
    init(_ signal: DecimatedSamples) {
        let length = Int(signal.rate * tuned.spectrogram.windowDuration)
        self.signal = signal
        rate = signal.rate
        frameCount = Int(signal.duration / Melody.frameDuration)
        window = (0..<length).map { 0.5 - 0.5 * Float.cos(2 * .pi * (Float($0) + 0.5) / Float(length)) }
        size = 1 << (Int.bitWidth - (length * 4 / 3 - 1).leadingZeroBitCount)
        transform = FourierTransform(size: size)
        windowed = Array(repeating: .zero, count: size)
        power = Array(repeating: .zero, count: size / 2)
        foreground = power
        background = measureBackground()
    }

    /// Fills `power` and `foreground` with the frames from `first` on, one to a lane.
    mutating func analyse(from first: Int) {
        measurePower(of: SIMD4(0, 1, 2, 3) &+ first)
        for bin in power.indices {
            foreground[bin] = (power[bin] - background[bin]).higher(.zero)
        }
    }

    private mutating func measurePower(of frames: SIMD4<Int>) {
        var starts: SIMD4<Int> = .zero
        for lane in starts.indices {
            let middle = Int((Double(frames[lane]) + 0.5) * Melody.frameDuration * rate)
            starts[lane] = (middle - window.count / 2).clamped(to: 0...signal.samples.count - window.count)
        }
        signal.samples.withUnsafeBufferPointer { [window] samples in
            windowed.withUnsafeMutableBufferPointer { windowed in
                var sum: FrameLanes = .zero
                for index in window.indices {
                    windowed[index] = FrameLanes(
                        samples[starts.x &+ index], samples[starts.y &+ index],
                        samples[starts.z &+ index], samples[starts.w &+ index])
                    sum += windowed[index]
                }
                let offset: FrameLanes = sum / Float(window.count)
                for index in window.indices {
                    windowed[index] = (windowed[index] - offset) * window[index]
                }
            }
        }
        transform.transform(windowed)
        for (bin, value) in transform.bins.enumerated() {
            power[bin] = value.real * value.real + value.imaginary * value.imaginary
        }
    }

    private mutating func measureBackground() -> [Float] {
        let rank: Int = Self.backgroundRank
        var lowest: [Float] = Array(repeating: .infinity, count: power.count * rank)
        for first in stride(from: 0, to: Self.backgroundFrames, by: FrameLanes.scalarCount) {
            measurePower(of: ((SIMD4(0, 1, 2, 3) &+ first) &* 2 &+ 1) &* frameCount / (2 * Self.backgroundFrames))
            for bin in power.indices {
                for lane in 0..<FrameLanes.scalarCount {
                    var value: Float = power[bin][lane]
                    for slot in bin * rank..<(bin + 1) * rank {
                        let higher: Float = max(lowest[slot], value)
                        lowest[slot] = min(lowest[slot], value)
                        value = higher
                    }
                }
            }
        }
        return power.indices.map { lowest[($0 + 1) * rank - 1] * tuned.spectrogram.backgroundMultiple }
    }
}
