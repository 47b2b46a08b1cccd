import WhistleSignal
import WhistleSystem

/// Chance fits the pitch that a query keeps coming back to far more easily than one that it seldom sings.
enum Rarity {
    /// Steps of pitch to a semitone, and those that count as near each other.
    private static let fineness: Float = 4
    private static let reach: Int = 6

    /// What each moment of a query counts for. Their weighted mean is 1.
    static func of(_ moments: [(pitch: Float, weight: Float)]) -> [Float] {
        let places: [Int] = moments.map { ($0.pitch * fineness).nearestInteger }
        var near: [Float] = Array(repeating: 0, count: 256)
        for (place, moment) in zip(places, moments) {
            for step in -reach...reach { near[(place + step) & 255] += moment.weight * Float(reach - abs(step)) }
        }
        let whole: Float = max(1, moments.reduce(0) { $0 + $1.weight })
        let rarities: [Float] = places.map {
            Float.pow(near[$0 & 255] / Float(reach) / whole + 0.05, -tuned.commonDiscount)
        }
        let mean: Float = zip(rarities, moments).reduce(1e-3) { $0 + $1.0 * $1.1.weight } / whole
        return rarities.map { min(2, $0 / mean) }
    }
}
