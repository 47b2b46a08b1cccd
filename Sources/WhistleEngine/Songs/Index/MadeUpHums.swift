/// Random walks over a major scale, which show how well a song fits a hum by chance.
enum MadeUpHums {
    /// With this many, a song's chance level is known to a fifth of how much songs differ.
    private static let count: Int = 24
    /// Seven seconds, in eighth notes of a quarter of a second.
    private static let frameCount: Int = 220
    private static let framesPerEighth: Int = 8
    private static let scale: [Float] = [55, 57, 59, 60, 62, 64, 65, 67, 69, 71, 72, 74, 76]
    private static let moves: [Int] = [0, 0, 1, 1, -1, -1, -1, 2, -2, 3, -3]
    private static let eighths: [Int] = [1, 1, 1, 2, 2, 2, 4]

    static let sweeps: [Sweep] = {
        var random = SeededRandom(seed: 1)
        return (0..<count).map { _ in Sweep(hum(using: &random), tempo: 1) }
    }()

    private static func hum(using random: inout SeededRandom) -> Hum {
        var degree: Int = random.next(below: scale.count)
        var frames: [Hum.Frame] = []
        while frames.count < frameCount {
            frames += repeatElement(Hum.Frame(pitch: scale[degree]), count: framesPerEighth * random.pick(eighths))
            let move: Int = random.pick(moves)
            degree += scale.indices.contains(degree + move) ? move : -move
        }
        return Hum(frames: Array(frames.prefix(frameCount)))
    }
}
