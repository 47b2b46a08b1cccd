import WhistleKit

/// Prints whistles as `list` does, a batch at a time, in whichever form is wanted.
struct WhistleListing {
    private static let pipeFields: [Whistle.Field] = [
        .id, .created, .genre, .author, .duration, .suggestionCount, .solution, .comments, .source,
    ]

    let console: Console
    /// The fields that were asked for; nil for the usual ones.
    var fields: [Whistle.Field]?
    /// Whether a terminal gets the date of the sound instead of the date of storing.
    var datesSound: Bool = false
    private(set) var table: Table?
    private(set) var count: Int = 0

    mutating func print(_ whistles: [Whistle]) throws {
        guard !whistles.isEmpty else { return }
        defer { count += whistles.count }
        switch console.mode {
        case .json:
            let list: [UInt8] =
                try fields.map { fields in try whistles.map { $0.selecting(fields) }.jsonBytes() }
                ?? whistles.jsonBytes()
            try console.print(fragment: (count == 0 ? #"{"whistles":["# : ",").utf8 + list.dropFirst().dropLast())
        case .pipe:
            try console.print(records: whistles.map { whistle in (fields ?? Self.pipeFields).map { whistle[$0] } })
        case .terminal:
            let rows: [[Text]] = whistles.map(cells)
            let layout: Table = table ?? Table(columns, fitting: rows, in: console.width)
            try console.print((table == nil ? [layout.header] : []) + rows.map(layout.line))
            table = layout
        }
    }

    /// Ends the JSON document.
    func finish(next: String?) throws {
        guard console.wantsJSON else { return }
        try console.print(
            fragment: Array(((count == 0 ? #"{"whistles":["# : "") + #"],"next":\#(try next.jsonText())}\#n"#).utf8))
    }

    /// A whistle's row in a pipe.
    static func record(of whistle: Whistle) -> PipeRecord { pipeFields.map { whistle[$0] } }

    private var columns: [Table.Column] {
        fields?.map {
            ($0.rawValue, [.id, .duration, .suggestionCount, .version].contains($0) ? .number : .flexible)
        } ?? [
            ("ID", .number), (datesSound ? "RECORDED" : "WHEN", .whole), ("GENRE", .flexible), ("BY", .flexible),
            ("TIME", .number), ("SUGG", .number), ("ABOUT", .flexible),
        ]
    }

    private func cells(of whistle: Whistle) -> [Text] {
        guard let fields else {
            return [
                "\(whistle.id, .bold)", Text((datesSound ? whistle.recorded : whistle.created)?.relative ?? ""),
                Text(whistle.genre, .cyan), Text(whistle.author), Text(whistle.duration.clock),
                "\(whistle.suggestionCount, whistle.suggestionCount == 0 ? .dim : .plain)", whistle.about,
            ]
        }
        return fields.map { field in
            let time: Timestamp? = field == .created ? whistle.created : field == .recorded ? whistle.recorded : nil
            return Text(time?.localText ?? whistle[field] ?? "")
        }
    }
}

extension Whistle {
    /// Its solution and its comments; or, with neither, its file's name.
    var about: Text {
        let fileName: Text? = solution == nil ? source.map { Text($0, .dim) } : nil
        let parts: [Text?] = [
            isPrivate ? Text("private", .yellow) : nil, solution.map { Text("✓ \($0.title)", .green) },
            comments.isEmpty ? fileName : Text(String(comments.prefix(500))),
        ]
        return parts.compactMap { $0 }.joined(by: " · ")
    }

    /// `Jazz, 0:07, private`
    var brief: String { ([genre, duration.clock] + (isPrivate ? ["private"] : [])).joined(separator: ", ") }
}
