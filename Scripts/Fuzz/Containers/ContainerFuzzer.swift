import WhistleSystem

/// libFuzzer's entry point. It is compiled together with the sources of WhistleAudio, and traps when a layout leads
/// outside its file, so that wrong output is found as well as crashes.
@_cdecl("LLVMFuzzerTestOneInput")
package func walkFuzzedFile(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    guard let file = try? File.scratch(),
        (try? file.write(Array(UnsafeBufferPointer(start: start, count: count)))) != nil,
        let bytes = try? ByteReader(file)
    else { fatalError("cannot write a temporary file") }
    _ = FLACFrame.countFrames(in: bytes)
    guard let layout = try? Layout(of: file) else { return 0 }
    _ = layout.dateTag.flatMap(DateTag.parse)
    precondition(layout.promisedDuration.isFinite)
    for stream in layout.streams {
        precondition((try? stream.read(stream.size, at: 0, from: file))?.count == stream.size)
    }
    return 0
}
