import WhistleKit

enum List: Command {
    private static let genre: Option = Option(
        "genre", letter: "g", value: "GENRE", "Only this genre; repeat it for several", repeats: true,
        completion: .stored(.genres))
    private static let solved: Option = Option("solved", "Only solved whistles")
    private static let unsolved: Option = Option("unsolved", "Only unsolved whistles")
    private static let author: Option = Option("author", value: "NAME", "Only this person's")
    private static let mine: Option = Option("mine", "Only your own")
    private static let search: Option = Option(
        "search", letter: "s", value: "WORDS",
        "With all these in comments, file or folder name, suggestions or solution")
    private static let since: Option = Option("since", value: "DATE", "Stored on or after this day")
    private static let until: Option = Option("until", value: "DATE", "Stored on or before this day")
    private static let recordedSince: Option = Option("recorded-since", value: "DATE", "Recorded on or after this day")
    private static let recordedUntil: Option = Option("recorded-until", value: "DATE", "Recorded on or before this day")
    private static let sortKeys: [String] = WhistleOrder.Key.allCases.map(\.rawValue)
    private static let sort: Option = Option(
        "sort", value: "KEY[:asc|:desc],...", "By \(sortKeys.listed(with: "or"))", completion: .words(sortKeys))
    private static let reverse: Option = Option("reverse", letter: "r", "In the opposite order")
    private static let fieldNames: [String] = Whistle.Field.allCases.map(\.rawValue)
    private static let fields: Option = Option(
        "fields", value: "KEY,...", "Only these fields, by their JSON names", completion: .words(fieldNames))

    static let declaration: Declaration = Declaration(
        name: "list", summary: "List whistles, newest first",
        discussion: "Filters are joined by AND. A DATE is 2026-03-09, 2026/3/9, today, yesterday or 7d, in local time.",
        options: [
            genre, solved, unsolved, author, mine, search, since, until, recordedSince, recordedUntil, sort, reverse,
            fields, .pageLimit, .all, .after,
        ],
        slipHint: "To narrow the list, use --genre GENRE or --search WORDS.",
        examples: ["list --genre jazz", "list --unsolved --since 7d --sort suggestionCount:asc"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let limit: Int? = try arguments.pageSize()
        let fields: [Whistle.Field]? = try arguments.text(Self.fields).map(Self.fields(named:))
        let valued: KeyValuePairs<String, Option> = [
            "genre": genre, "author": author, "search": search, "since": since, "until": until,
            "recordedSince": recordedSince, "recordedUntil": recordedUntil, "sort": sort,
        ]
        let flags: QueryItems = [
            "solved": try arguments.choice(yes: solved, no: unsolved), "mine": arguments.has(mine),
            "reverse": arguments.has(reverse),
        ]
        let query = try WhistleQuery(
            flags + QueryItems(pairs: valued.flatMap { name, option in arguments.texts(option).map { (name, $0) } }))
        let member: any Member = try context.member()
        let cursor: String? = arguments.text(.after)
        var listing = WhistleListing(console: context.console, fields: fields, datesSound: query.isAboutRecorded)
        var next: String?
        if let limit {
            let page: WhistlePage = try member.page(of: query, after: cursor, limit: limit)
            try listing.print(page.whistles)
            next = page.next
        } else {
            try member.forEachBatch(of: query, after: cursor) { try listing.print($0) }
        }
        try listing.finish(next: next)
        context.console.pointToNextPage(next)
        guard listing.count == 0 else { return }
        context.console.hint(query.isFiltered ? "No whistles match." : "No whistles yet. `whistle record` makes one.")
    }

    private static func fields(named typed: String) throws -> [Whistle.Field] {
        try typed.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }.map { word in
            guard let field = Whistle.Field.allCases.first(where: { $0.rawValue.lowercased() == word.lowercased() })
            else {
                throw WhistleError.usage("there is no field \(word.quoted)", remedy: word.hint(among: fieldNames))
            }
            return field
        }.withoutRepeats
    }
}
