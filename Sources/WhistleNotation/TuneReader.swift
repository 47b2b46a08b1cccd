import WhistleModel
import WhistleSystem

/// What reading a file turns up.
package enum Finding: Sendable {
    case tune(Score)
    case problem(TuneProblem)
    case warning(TuneWarning)
}

/// Reads one format. To add a format, write a reader and list it in `TuneFile.readers`.
protocol TuneReader: Sendable {
    /// The charset that a file of this format names in its first lines.
    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset?

    /// Nil when the content is of another format. Throws when the file as a whole cannot be read.
    init?(_ file: TuneFile) throws(NotationError)

    /// Reads one more tune. Empty at the end of the file.
    mutating func next() -> [Finding]
}

extension TuneReader {
    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? { nil }
}

/// The tunes of one file, read one at a time, so that a large book is never in memory as notes.
///
///     for case .tune(let score) in try TuneStream(bytes: bytes, name: "reels") { print(score.title) }
///
/// Any bytes are safe to read: time and memory grow no faster than the file.
package struct TuneStream: Sequence, IteratorProtocol, Sendable {
    private var reader: any TuneReader
    private var pending: ArraySlice<Finding> = []
    private var hasMisreadTitle: Bool = false

    /// Decides by the file's content which format it is in.
    ///
    /// - Parameters:
    ///   - bytes: The whole file.
    ///   - name: The file's name without its ending. It is the title of a tune that has none, or only a placeholder
    ///     such as "untitled" or "Track 1".
    ///   - charset: The charset of text that declares none; UTF-8 when nil.
    /// - Throws: When the file as a whole cannot be read. A bad tune in a book is a `Finding` instead.
    package init(bytes: [UInt8], name: String, charset: Charset? = nil) throws(NotationError) {
        guard bytes.count <= NotationLimit.fileSize.maximum else { throw .overLimit(.fileSize) }
        let file = TuneFile(bytes: bytes, name: name, charset: charset)
        for format in TuneFile.readers {
            guard let reader = try format.init(file) else { continue }
            self.reader = reader
            return
        }
        throw .notNotation
    }

    package mutating func next() -> Finding? {
        if pending.isEmpty { pending = reader.next()[...] }
        if !hasMisreadTitle, case .tune(let score) = pending.first, score.title.isMisread {
            hasMisreadTitle = true
            return .warning(.misreadTitle)
        }
        return pending.popFirst()
    }
}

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
