import WhistleModel
import WhistleSystem

/// Reads a MusicXML score, by part or by time.
struct MusicXMLReader: TuneReader {
    private var score: Score?

    static func declaredCharset(in opening: ArraySlice<UInt8>) -> Charset? {
        guard opening.starts(withText: "<?xml") else { return nil }
        let declaration: ArraySlice<UInt8> = opening.prefix { $0.scalar != ">" }
        return declaration.firstIndex(ofText: "encoding").flatMap { start in
            Charset(declaredIn: declaration[start...].drop(while: \.isLetter))
        }
    }

    init?(_ file: TuneFile) throws(NotationError) {
        let text: ArraySlice<UInt8> = file.text.utf8.trimmed
        let opening: ArraySlice<UInt8> = text.prefix(TuneFile.openingLength)
        let roots: [String] = ["<score-partwise", "<score-timewise"]
        guard text.starts(withText: "<"), roots.contains(where: { opening.firstIndex(ofText: $0) != nil }) else {
            return nil
        }
        var titles = ScoreTitles()
        var sheet = Sheet()
        // At the third level stand the music of one part in one measure, the names of parts, and most titles.
        let xml: XMLReader = try NotationError.catching { () throws(LibraryError) in
            try XMLReader(text, depth: 3, resolving: TextEscapes.resolved)
        }
        while let (element, parent) = try NotationError.catching(xml.next) {
            switch (parent.name, element.name) {
            case ("part", "measure"): try sheet.read(element, ofPart: parent.attributes["id"] ?? "")
            case ("measure", "part"): try sheet.read(element, ofPart: element.attributes["id"] ?? "")
            case ("part-list", "score-part"): try sheet.name(element)
            default: try titles.read(element)
            }
        }
        var allowance = UnfoldingAllowance(fileSize: text.count)
        let (notes, words) = try sheet.timed(allowance: &allowance)
        score = try Score(title: try titles.best() ?? file.name, candidates: notes, words: words)
        guard score != nil else { throw .noMelody }
    }

    mutating func next() -> [Finding] { score.take().map { [.tune($0)] } ?? [] }
}

extension XMLTree {
    /// The number in a child, such as a note's duration. Nil for one that is too large to be meant.
    func number(_ name: String) -> Double? { self[name].flatMap { Double(xmlNumber: $0.text) } }
}

extension Double {
    init?(xmlNumber text: String) {
        guard let number = Double(text.filter { !$0.isWhitespace }), abs(number) < 1e9 else { return nil }
        self = number
    }
}

/// The places in which a MusicXML score may have its title.
struct ScoreTitles {
    private var work: String?
    private var movement: String?
    /// Text on the page that is marked as the title.
    private var credit: String?
    private var isInTitleCredit: Bool = false

    mutating func read(_ element: XMLTree) throws(NotationError) {
        switch element.name {
        case "work-title": work = try Self.title(in: element)
        case "movement-title": movement = try Self.title(in: element)
        case "credit-type": isInTitleCredit = isInTitleCredit || element.text == "title"
        case "credit-words" where isInTitleCredit && credit == nil: credit = try Self.title(in: element)
        case "credit": isInTitleCredit = false
        default: break
        }
    }

    /// A song of a cycle goes by its own title, but "II. Andante" needs its work's.
    func best() throws(NotationError) -> String? {
        guard let work, let movement, work != movement, TuneTitle.isGeneric(movement) else {
            return movement ?? work ?? credit
        }
        return try TuneTitle.checked(Array("\(work): \(movement)".utf8)[...])
    }

    private static func title(in element: XMLTree) throws(NotationError) -> String? {
        let title: String = try TuneTitle.checked(Array(element.text.utf8)[...])
        return TuneTitle.isPlaceholder(title) || TuneTitle.isRemark(title) ? nil : title
    }
}
