import WhistleCore
import WhistleMelody
import WhistleModel
import WhistleStore
import WhistleSystem

extension MelodyLibrary {
    /// Adds the stored melodies of the solved or the unsolved whistles, and returns the whistles that have none stored.
    mutating func addWhistles(
        solved: Bool, except: Whistle.ID? = nil, for viewer: PersonName, limit: Int?, from database: Database
    ) throws -> [UnheardWhistle] {
        try database.forEachMelody(
            solved: solved, except: except, for: viewer, method: MelodyMethod.hearing, limit: limit
        ) {
            add(.whistle($0.rawValue), encoded: $1)
        }
    }

    /// Adds whistles by listening to them now, on all cores. One that cannot be decoded is left out.
    mutating func add(_ whistles: [UnheardWhistle], listen: @escaping @Sendable (AudioID) throws -> Melody?) {
        let transform: @Sendable (UnheardWhistle) -> (Whistle.ID, Melody?) = { ($0.id, try? listen($0.audio)) }
        Pipeline.run(whistles, transform: transform) { batch in
            for case (let id, let melody?) in batch {
                melody.encoded.withUnsafeBytes { add(.whistle(id.rawValue), encoded: $0) }
            }
        }
    }
}
