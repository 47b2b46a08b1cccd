import WhistleMelody
import WhistleSystem

/// The tunes of one Standard MIDI File or ABC file.
///
///     let book: Tunebook = try Tunebook(bytes: bytes, name: "reels")
///     for score in book.scores { print(score.title) }
///
/// Any bytes are safe to read: time and memory grow no faster than the file.
package struct Tunebook: Sendable {
    /// The size of the largest file that is read: 50 MB.
    package static let byteLimit: Int = NotationLimit.fileSize.maximum

    /// The good tunes, in the file's order.
    package let scores: [Score]
    /// The tunes that were left out, and why. Where every tune is bad, `scores` is empty and this is not.
    package let problems: [TuneProblem]
    package private(set) var warnings: [TuneWarning] = []

    init(scores: [Score], problems: [TuneProblem]) {
        self.scores = scores
        self.problems = problems
    }

    /// Reads a file, deciding by its content whether it is MIDI or ABC.
    ///
    /// - Parameters:
    ///   - bytes: The whole file.
    ///   - name: The file's name without its ending. It is the title of a tune that has none, or only a placeholder
    ///     such as "untitled" or "Track 1".
    ///   - charset: The charset of text that declares none; UTF-8 when nil.
    /// - Throws: When the file as a whole cannot be read. A bad ABC tune goes into `problems` instead.
    package init(bytes: [UInt8], name: String, charset: Charset? = nil) throws(NotationError) {
        guard bytes.count <= Self.byteLimit else { throw .overLimit(.fileSize) }
        var isAssumed: Bool = false
        if let file = try MIDIFile(bytes) {
            self.init(scores: try file.scores(name: name, charset: charset, isAssumed: &isAssumed), problems: [])
        } else {
            let declared: Charset? = ABCBookReader.declaredCharset(in: bytes.prefix(8192))
            let text: DecodedText = DecodedText(bytes[...], declared: declared, given: charset)
            isAssumed = text.isAssumed
            self = try ABCBookReader.read(Array(text.utf8), name: name)
        }
        if isAssumed { warnings = [.assumedCharset] }
    }
}
