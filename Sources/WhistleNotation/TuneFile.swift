import WhistleSystem

/// A file on its way to the reader of its format.
struct TuneFile: Sendable {
    /// Those that know their format by its first bytes come first.
    static let readers: [any TuneReader.Type] = [
        MIDIReader.self, MusicXMLReader.self, UltraStarReader.self, ABCReader.self, RTTTLReader.self,
    ]
    /// How far into a file its charset and its format are declared.
    static let openingLength: Int = 16 * 1024

    let bytes: ArraySlice<UInt8>
    /// The title of a tune that has no better one.
    let name: String
    /// The charset of text that declares none.
    let charset: Charset?
    /// Empty for a binary file.
    let text: DecodedText

    init(bytes: [UInt8], name: String, charset: Charset?) {
        self.bytes = bytes[...]
        self.name = TuneTitle.fromFileName(name)
        self.charset = charset
        guard Self.isText(bytes, charset: charset) else {
            text = DecodedText([], given: nil)
            return
        }
        let opening: ArraySlice<UInt8> = bytes.prefix(Self.openingLength)
        let declared: Charset? = Self.readers.lazy.compactMap { $0.declaredCharset(in: opening) }.first
        text = DecodedText(bytes[...], declared: declared, given: charset)
    }

    /// Binary formats have a zero among their first characters, and text has none.
    static func isText(_ bytes: [UInt8], charset: Charset?) -> Bool {
        !DecodedText(bytes.prefix(64), given: charset).utf8.prefix(16).contains(0)
    }
}
