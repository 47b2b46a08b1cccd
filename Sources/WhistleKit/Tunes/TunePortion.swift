import WhistleEngine
import WhistleModel
import WhistleNotation
import WhistleStore
import WhistleSystem

/// The next tunes of one file, ready to be stored, and what there is to say about them.
struct TunePortion: Sendable {
    /// The stored notes of a portion. Real books store under 8 bytes for each of their own, so a small one is read whole.
    private static let byteLimit: Int = 1 << 20
    private static let expansionLimit: Int = 8

    let path: FilePath
    private(set) var tunes: [NewTune] = []
    private(set) var report: TuneReport = TuneReport()
    /// Nil for the starter book.
    private let origin: FilePath?
    private var isCharsetAssumed: Bool = false
    private var stream: TuneStream?

    var isLast: Bool { stream == nil }

    /// The first portion.
    init(of file: FoundFile, origin: FilePath?) {
        path = file.path
        self.origin = origin
        do {
            stream = try file.tunes()
            read(upTo: min(Self.expansionLimit * (try file.content.get().count), Self.byteLimit))
        } catch {
            let passed = PassedOver(path: path, error: error)
            if file.isSkipped(for: error) { report.skipped = [passed] } else { report.failed = [passed] }
        }
    }

    /// Becomes the portion after this one.
    mutating func advance() {
        tunes = []
        report = TuneReport()
        read(upTo: Self.byteLimit)
    }

    private mutating func read(upTo limit: Int) {
        let source: String? = origin.map { _ in path.name.description }
        var size: Int = 0
        while let finding = stream?.next() {
            switch finding {
            case .tune(let score):
                let notes: [UInt8] = score.encodedLines
                tunes.append(
                    NewTune(
                        title: score.title, source: source, origin: origin, duration: score.duration, notes: notes,
                        index: Analysis(score)))
                tunes[tunes.count - 1].isTitleDoubtful = isCharsetAssumed && !score.title.allSatisfy(\.isASCII)
                // A row of few notes still takes room.
                size += max(notes.count, 256)
                if size > limit { return }
            case .problem(let problem):
                let place: String = problem.line.map { "line \($0): " } ?? ""
                report.failed.append(PassedOver(path: path, reason: place + problem.reason))
            case .warning(let warning):
                if warning == .assumedCharset { isCharsetAssumed = true }
                let kind: TuneReport.Warning.Kind = warning == .assumedCharset ? .encoding : .damage
                report.warnings.append(TuneReport.Warning(path: path, kind: kind, reason: warning.description))
            }
        }
        stream = nil
    }
}
