import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

extension [UnheardWhistle] {
    /// Listens to them now, on all cores, and lends `body` each encoded melody. One that cannot be decoded is left out.
    func forEachMelody(
        heardBy listen: @escaping @Sendable (AudioID) throws -> Melody?,
        _ body: (Whistle.ID, UnsafeRawBufferPointer) -> Void
    ) {
        let transform: @Sendable (UnheardWhistle) -> (Whistle.ID, Melody?) = { ($0.id, try? listen($0.audio)) }
        Pipeline.run(self, transform: transform) { batch in
            for case (let id, let melody?) in batch {
                melody.encoded.withUnsafeBytes { body(id, $0) }
            }
        }
    }
}
