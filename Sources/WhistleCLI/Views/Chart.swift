import WhistleEngine
import WhistleKit

/// Small pictures of sound, drawn with characters.
enum Chart {
    /// The columns before a picture, where a melody has its note names.
    private static let margin: Int = 5
    private static let widest: Int = 72
    private static let melodyRows: Int = 6

    /// One line of bars, as high as the sound is loud against its own peak.
    static func waveform(_ levels: [UInt8], width: Int) -> [Text] {
        guard let peak = levels.max() else { return [] }
        let bars: [Character] = Array("▁▂▃▄▅▆▇█")
        let line: [Character] = slices(of: levels, count: columns(width)).map { slice in
            bars[Int(slice.max() ?? 0) * (bars.count - 1) / max(Int(peak), 8)]
        }
        return ["\(Text.spaces(margin))\(String(line), .dim)"]
    }

    /// Pitch over time in Braille dots, two across and four down to a character, with the top and bottom note named.
    static func melody(_ pitches: [Float?], width: Int) -> [Text] {
        let points: [Float?] = slices(of: pitches, count: columns(width) * 2).map { slice in
            let heard: [Float] = slice.compactMap { $0 }.filter { (0...140).contains($0) }.sorted()
            return heard.count * 2 >= slice.count && !heard.isEmpty ? heard[heard.count / 2] : nil
        }
        guard let low = points.compactMap({ $0 }).min(), let high = points.compactMap({ $0 }).max() else { return [] }
        // A narrow melody is not blown up: a semitone gets at most three dots.
        let dotsPerSemitone: Float = min(3, Float(melodyRows * 4 - 1) / max(high - low, 1))
        let rowCount = Int(((high - low) * dotsPerSemitone).rounded()) / 4 + 1
        let dots: [[UInt32]] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]]
        var cells: [[UInt32]] = Array(repeating: Array(repeating: 0, count: (points.count + 1) / 2), count: rowCount)
        for case (let x, let pitch?) in points.enumerated() {
            let y: Int = min(Int(((high - pitch) * dotsPerSemitone).rounded()), rowCount * 4 - 1)
            cells[y / 4][x / 2] |= dots[x % 2][y % 4]
        }
        return cells.enumerated().map { index, row in
            let label: String = index == 0 ? noteName(high) : index == rowCount - 1 ? noteName(low) : ""
            let line = String(scalars: row.map { $0 == 0 ? " " : Unicode.Scalar(0x2800 + $0) ?? " " })
            return "\(Text(label, .dim).padded(to: margin))\(line, .cyan)"
        }
    }

    /// The first half minute of written notes.
    static func melody(_ notes: [Note], width: Int) -> [Text] {
        let times: StrideTo<Double> = stride(
            from: notes.first?.start ?? 0, to: min(notes.last?.end ?? 0, (notes.first?.start ?? 0) + 30), by: 0.05)
        var rest: ArraySlice<Note> = notes[...]
        let pitches: [Float?] = times.map { time in
            rest = rest.drop { $0.end <= time }
            return rest.first.flatMap { $0.start <= time ? Float($0.pitch) : nil }
        }
        return melody(pitches, width: width)
    }

    private static func columns(_ width: Int) -> Int { max(1, min(widest, width - margin)) }

    private static func noteName(_ pitch: Float) -> String { Note.name(ofPitch: Int(pitch.rounded())) }

    /// `count` stretches of equal length; a short input is stretched.
    private static func slices<Element>(of values: [Element], count: Int) -> [ArraySlice<Element>] {
        guard !values.isEmpty else { return [] }
        return (0..<count).map { index in
            let start: Int = index * values.count / count
            return values[start..<max(start + 1, (index + 1) * values.count / count)]
        }
    }
}
