import WhistleSystem

/// What a file's tags call its music. A tag that is missing or blank is nil; the others are the file's own words, trimmed.
package struct Tags: Equatable, Sendable {
    package var title: String?
    package var artist: String?
    package var album: String?

    package init() {}

    /// From the tags' bytes, each of which may end in a zero.
    init(title: ArraySlice<UInt8>?, artist: ArraySlice<UInt8>?, album: ArraySlice<UInt8>?) {
        self.title = title.flatMap(Self.text)
        self.artist = artist.flatMap(Self.text)
        self.album = album.flatMap(Self.text)
    }

    private static func text(_ bytes: ArraySlice<UInt8>) -> String? {
        let bytes: ArraySlice<UInt8> = bytes.prefix { $0 != 0 }
        // ID3v1 and WAV declare no charset, and Windows wrote most of them.
        let charset: Charset = Charset.utf8.decode(bytes).isValid ? .utf8 : .windows1252
        var text: Substring = String(decoding: charset.decode(bytes).utf8, as: UTF8.self).drop(while: \.isWhitespace)
        while text.last?.isWhitespace == true { text.removeLast() }
        return text.isEmpty ? nil : String(text)
    }
}
