import WhistleSystem

/// A fast Fourier transform of real signals, one in each SIMD lane.
package struct FourierTransform {
    package struct Complex {
        package var real: FrameLanes = .zero
        package var imaginary: FrameLanes = .zero
    }

    /// The number of samples, a power of two.
    let size: Int
    /// The lower half of the spectrum of the last input.
    package private(set) var bins: [Complex]
    private var work: [Complex]
    private let twiddles: [Complex]
    private let bitReversed: [Int]

    package init(size: Int) {
        let half: Int = size / 2
        self.size = size
        bins = Array(repeating: Complex(), count: half)
        work = bins
        twiddles = (0..<half).map { index in
            let angle: Float = -2 * .pi * Float(index) / Float(size)
            return Complex(
                real: FrameLanes(repeating: Float.cos(angle)), imaginary: FrameLanes(repeating: Float.sin(angle)))
        }
        var order: [Int] = [0]
        while order.count < half {
            order = order.map { 2 * $0 } + order.map { 2 * $0 + 1 }
        }
        bitReversed = order
    }

    /// Fills `bins` from `size` samples, by way of a complex transform of half the size.
    package mutating func transform(_ samples: [FrameLanes]) {
        let half: Int = size / 2
        work.withUnsafeMutableBufferPointer { work in
            twiddles.withUnsafeBufferPointer { twiddles in
                for (index, source) in bitReversed.enumerated() {
                    work[index] = Complex(real: samples[2 &* source], imaginary: samples[2 &* source &+ 1])
                }
                Self.combine(work, twiddles: twiddles)
                bins.withUnsafeMutableBufferPointer { bins in
                    for index in 0..<half {
                        let a: Complex = work[index]
                        let b: Complex = work[(half &- index) & (half &- 1)]
                        let even = Complex(real: a.real + b.real, imaginary: a.imaginary - b.imaginary)
                        let odd = Complex(real: a.imaginary + b.imaginary, imaginary: b.real - a.real)
                        let turned: Complex = Self.product(odd, twiddles[index])
                        bins[index] = Complex(
                            real: (even.real + turned.real) * 0.5, imaginary: (even.imaginary + turned.imaginary) * 0.5)
                    }
                }
            }
        }
    }

    /// The radix-2 butterflies, in place.
    private static func combine(_ work: UnsafeMutableBufferPointer<Complex>, twiddles: UnsafeBufferPointer<Complex>) {
        var span: Int = 1
        while span < work.count {
            let spacing: Int = work.count / span
            for offset in 0..<span {
                let twiddle: Complex = twiddles[offset &* spacing]
                var index: Int = offset
                while index < work.count {
                    let a: Complex = work[index]
                    let b: Complex = product(work[index &+ span], twiddle)
                    work[index] = Complex(real: a.real + b.real, imaginary: a.imaginary + b.imaginary)
                    work[index &+ span] = Complex(real: a.real - b.real, imaginary: a.imaginary - b.imaginary)
                    index &+= 2 &* span
                }
            }
            span *= 2
        }
    }

    @inline(__always)
    private static func product(_ a: Complex, _ b: Complex) -> Complex {
        Complex(
            real: a.real * b.real - a.imaginary * b.imaginary, imaginary: a.real * b.imaginary + a.imaginary * b.real)
    }
}
