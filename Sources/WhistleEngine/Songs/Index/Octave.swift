/// A value for each of 32 pitch classes. The compiler makes far better code of four short vectors than of one long one.
struct Octave {
    typealias Quarter = SIMD8<Float>

    static let zero: Octave = Octave(quarters: (.zero, .zero, .zero, .zero))

    var quarters: (Quarter, Quarter, Quarter, Quarter)

    @inline(__always)
    var mean: Float { ((quarters.0 + quarters.1) + (quarters.2 + quarters.3)).sum() / Float(Chromagram.classCount) }

    /// Pitch classes go round, so any number is one.
    subscript(pitchClass: Int) -> Float {
        let place: Int = pitchClass & (Chromagram.classCount - 1)
        return withUnsafeBytes(of: quarters) { $0.assumingMemoryBound(to: Float.self)[place] }
    }

    @inline(__always)
    func combined(with other: Octave, by combine: (Quarter, Quarter) -> Quarter) -> Octave {
        Octave(
            quarters: (
                combine(quarters.0, other.quarters.0), combine(quarters.1, other.quarters.1),
                combine(quarters.2, other.quarters.2), combine(quarters.3, other.quarters.3)
            ))
    }

    @inline(__always)
    func map(_ transform: (Quarter) -> Quarter) -> Octave { combined(with: self) { own, _ in transform(own) } }

    @inline(__always)
    mutating func add(_ other: Octave, times weight: Float) { self = combined(with: other) { $0 + $1 * weight } }
}

extension Octave {
    init(_ value: (_ pitchClass: Int) -> Float) {
        func quarter(_ number: Int) -> Quarter { Quarter(Quarter.zero.indices.map { value(8 * number + $0) }) }
        quarters = (quarter(0), quarter(1), quarter(2), quarter(3))
    }
}
