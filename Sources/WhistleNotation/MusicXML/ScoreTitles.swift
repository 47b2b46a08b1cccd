import WhistleSystem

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
