import WhistleModel
import WhistleSystem

private let readers: [String: any TuneReader.Type] = [
    "abc": ABCReader.self, "midi": MIDIReader.self, "musicxml": MusicXMLReader.self, "rtttl": RTTTLReader.self,
    "ultrastar": UltraStarReader.self,
]
/// Nil for archives.
private let format: (any TuneReader.Type)? = readers[Environment.current["FUZZ_FORMAT"] ?? ""]
private let scratch: FilePath = FilePath(Environment.current["FUZZ_SCRATCH"] ?? "")

/// libFuzzer's entry point. It is compiled together with the sources of WhistleNotation, and traps when a score
/// breaks a promise of `Score`, so that wrong output is found as well as crashes.
@_cdecl("LLVMFuzzerTestOneInput")
package func readFuzzedFile(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    let bytes: [UInt8] = Array(UnsafeBufferPointer(start: start, count: count))
    guard let format else { return readArchive(bytes) }
    do {
        // Minus one keeps the input out of the corpus, so that all the time goes to one reader.
        guard var reader = try format.init(TuneFile(bytes: bytes, name: "fuzz", charset: nil)) else { return -1 }
        while case let findings = reader.next(), !findings.isEmpty { check(findings) }
    } catch {
        precondition(!error.description.isEmpty)
    }
    return 0
}

private func readArchive(_ bytes: [UInt8]) -> CInt {
    guard ArchiveReader.recognizes(bytes) else { return -1 }
    try? FileSystem.remove(scratch)
    do { try File(creating: scratch).write(bytes) } catch { preconditionFailure("\(error)") }
    for file in FileContents(of: scratch, charset: nil) {
        if let tunes = try? file.tunes() { check(tunes) }
    }
    return 0
}

private func check(_ findings: some Sequence<Finding>) {
    for case .tune(let score) in findings {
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
}
