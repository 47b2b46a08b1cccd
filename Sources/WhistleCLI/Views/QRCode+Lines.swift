import WhistleSystem

extension QRCode {
    private static let margin: Int = 2

    /// Two rows to a line, with the light parts in ink; none if they do not fit.
    func lines(width: Int) -> [Text] {
        let span: Range<Int> = -Self.margin..<rows.count + Self.margin
        guard span.count <= width else { return [] }
        func isDark(_ row: Int, _ column: Int) -> Bool {
            rows.indices.contains(row) && rows.indices.contains(column) && rows[row][column]
        }
        return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { row in
            let blocks: [String] = span.map { column in
                isDark(row, column) ? (isDark(row + 1, column) ? " " : "▄") : (isDark(row + 1, column) ? "▀" : "█")
            }
            return Text(blocks.joined(), .whiteOnBlack)
        }
    }
}
