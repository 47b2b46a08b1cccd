import WhistleSystem

/// The tunes of one file, read one at a time, so that a large book is never in memory as notes.
///
///     for case .tune(let score) in try TuneStream(bytes: bytes, name: "reels") { print(score.title) }
///
/// Any bytes are safe to read: time and memory grow no faster than the file.
package struct TuneStream: Sequence, IteratorProtocol, Sendable {
    private var reader: any TuneReader
    private var pending: ArraySlice<Finding> = []
    private let name: String
    /// The charset matters only to titles, so the warning waits for one that it could have spoiled.
    private var owesCharsetWarning: Bool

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
        let file: TuneFile = TuneFile(bytes: bytes, name: name, charset: charset)
        for format in TuneFile.readers {
            guard let reader = try format.init(file) else { continue }
            self.reader = reader
            self.name = file.name
            owesCharsetWarning = file.text.isAssumed
            return
        }
        throw .notNotation
    }

    package mutating func next() -> Finding? {
        if pending.isEmpty { pending = reader.next()[...] }
        if owesCharsetWarning, case .tune(let score) = pending.first, dependsOnCharset(score.title) {
            owesCharsetWarning = false
            return .warning(.assumedCharset)
        }
        return pending.popFirst()
    }

    private func dependsOnCharset(_ title: String) -> Bool { title != name && !title.allSatisfy(\.isASCII) }
}
