/// A linear congruential generator that gives the same numbers on every machine and toolchain.
package struct SeededRandom: Sendable {
    private var state: UInt64

    package init(seed: UInt64) {
        state = seed
    }

    /// A number in `0..<bound`.
    package mutating func next(below bound: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Int(truncatingIfNeeded: ((state >> 32) &* UInt64(truncatingIfNeeded: bound)) >> 32)
    }

    /// A number in `-1..<1`.
    package mutating func nextSigned() -> Double {
        Double(next(below: 1 << 24)) / Double(1 << 23) - 1
    }

    /// One element of `choices`, which must not be empty.
    package mutating func pick<Element>(_ choices: [Element]) -> Element {
        choices[next(below: choices.count)]
    }
}
