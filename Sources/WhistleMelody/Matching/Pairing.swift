/// Two recordings that seem to hold the same tune.
struct Pairing {
    /// A recording finds only so many of its like, however many there are.
    private static let expectedPairings: Int = 5
    /// Two groups are one when they have this share of the pairings that one group would have. So a recording that is a
    /// little like two tunes does not join them.
    private static let leastShare: Float = 0.35

    let a: Int64
    let b: Int64
    let strength: Float

    /// Joins recordings into groups, by the strongest pairings first. Both are in order.
    static func groups(of pairings: [Pairing]) -> [[Int64]] {
        var neighbours: [Int64: [Int64]] = [:]
        for pairing in pairings {
            neighbours[pairing.a, default: []].append(pairing.b)
            neighbours[pairing.b, default: []].append(pairing.a)
        }
        // A group is known by one of its recordings.
        var group: [Int64: Int64] = Dictionary(uniqueKeysWithValues: neighbours.keys.map { ($0, $0) })
        var members: [Int64: [Int64]] = group.mapValues { [$0] }
        for pairing in pairings.sorted(by: { $0.strength > $1.strength }) {
            guard let one = group[pairing.a], let other = group[pairing.b], one != other else { continue }
            let isSmaller: Bool = members[one, default: []].count < members[other, default: []].count
            let smaller: Int64 = isSmaller ? one : other
            let larger: Int64 = isSmaller ? other : one
            let moving: [Int64] = members[smaller, default: []]
            let crossing: Int = moving.reduce(0) { $0 + neighbours[$1, default: []].count { group[$0] == larger } }
            let expected: Int = moving.count * min(expectedPairings, members[larger, default: []].count)
            guard Float(crossing) >= leastShare * Float(expected) else { continue }
            for id in moving { group[id] = larger }
            members[larger, default: []] += moving
            members[smaller] = nil
        }
        return members.values.filter { $0.count > 1 }.map { $0.sorted() }.sorted { $0.lexicographicallyPrecedes($1) }
    }
}
