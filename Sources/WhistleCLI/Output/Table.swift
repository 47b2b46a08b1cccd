/// Aligned columns that fit a terminal.
struct Table {
    typealias Column = (title: String, fit: Fit)

    enum Fit {
        /// Never cut, and aligned to the right.
        case number
        /// Never cut.
        case whole
        /// Cut when the table is too wide, the widest first.
        case flexible
    }

    private static let gap: Int = 2

    private let columns: [Column]
    private let widths: [Int]
    private let width: Int

    /// Chooses column widths for `rows`. Later rows may be laid out with them too.
    init(_ columns: [Column], fitting rows: [[Text]], in width: Int) {
        var widths: [Int] = columns.enumerated().map { index, column in
            min(width, rows.reduce(column.title.count) { max($0, $1[index].width) })
        }
        let flexible: [Int] = columns.indices.filter { columns[$0].fit == .flexible }
        // The last column holds the words, so it gives way only once it is less than three times as wide as the others.
        func claim(_ index: Int) -> Int { index == columns.count - 1 ? widths[index] / 3 : widths[index] }
        while widths.reduce(0, +) + Self.gap * (columns.count - 1) > width,
            let widest = flexible.filter({ widths[$0] > 4 }).max(by: { claim($0) < claim($1) })
        {
            widths[widest] -= 1
        }
        self.columns = columns
        self.widths = widths
        self.width = width
    }

    /// The header and the rows; nothing without rows.
    static func lines(_ columns: [Column], _ rows: [[Text]], width: Int) -> [Text] {
        let table = Table(columns, fitting: rows, in: width)
        return rows.isEmpty ? [] : [table.header] + rows.map(table.line)
    }

    var header: Text { line(columns.map { Text($0.title, .dim) }) }

    func line(_ cells: [Text]) -> Text {
        cells.enumerated().map { index, cell -> Text in
            switch columns[index].fit {
            case .number: "\(Text.spaces(widths[index] - cell.width))\(cell)"
            case _ where index == cells.count - 1: cell
            case .whole: cell.padded(to: widths[index])
            case .flexible: cell.truncated(to: widths[index]).padded(to: widths[index])
            }
        }.joined(by: .spaces(Self.gap)).truncated(to: width)
    }
}
