import WhistleMelody

/// libFuzzer's entry point. It is compiled together with the sources of WhistleNotation, and traps when a score
/// breaks a promise of `Score`, so that wrong output is found as well as crashes.
@_cdecl("LLVMFuzzerTestOneInput")
package func readFuzzedFile(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    let bytes: [UInt8] = Array(UnsafeBufferPointer(start: start, count: count))
    #if FUZZ_MIDI
        // Minus one keeps the input out of the corpus, so that all the time goes to one parser.
        do {
            guard try MIDIFile(bytes) != nil else { return -1 }
        } catch {
            return 0
        }
    #endif
    guard let book = try? Tunebook(bytes: bytes, name: "fuzz") else { return 0 }
    precondition(!book.scores.isEmpty || !book.problems.isEmpty)
    for score in book.scores {
        _ = TuneTitle.isGeneric(score.title)
        precondition((1...NotationLimit.titleLength.maximum).contains(score.title.count))
        precondition((1...NotationLimit.notes.maximum).contains(score.lines.joined().count))
        precondition(score.duration <= Double(NotationLimit.duration.maximum))
        for line in score.lines {
            precondition(!line.isEmpty)
            var end: Double = 0
            for note in line {
                precondition((0...127).contains(note.pitch) && note.start >= end && note.duration > 0)
                end = note.end
            }
        }
    }
    return 0
}
