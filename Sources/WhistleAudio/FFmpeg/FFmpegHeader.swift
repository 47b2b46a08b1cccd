/// The WAV header that ffmpeg writes before its samples.
struct FFmpegHeader {
    let sampleRate: Int
    let channels: Int
    let tags: Tags

    /// Removes the header from `bytes`; nil until all of it is there.
    init?(taking bytes: inout [UInt8]) {
        func number(_ width: Int, at offset: Int) -> Int {
            bytes.dropFirst(offset).prefix(width).reversed().reduce(0) { $0 << 8 | Int($1) }
        }
        var chunks: [String: ArraySlice<UInt8>] = [:]
        var offset: Int = 12
        while offset + 8 <= bytes.count {
            let name: String = String(decoding: bytes[offset..<offset + 4], as: UTF8.self)
            if name == "data" {
                sampleRate = number(4, at: 24)
                channels = number(2, at: 22)
                tags = Tags(title: chunks["INAM"], artist: chunks["IART"], album: chunks["IPRD"])
                bytes.removeFirst(offset + 8)
                return
            }
            // The tags are the chunks of a list, which starts with four letters of its own.
            let size: Int = name == "LIST" ? 4 : number(4, at: offset + 4)
            chunks[name] = bytes.dropFirst(offset + 8).prefix(size)
            offset += 8 + size + size % 2
        }
        return nil
    }
}
