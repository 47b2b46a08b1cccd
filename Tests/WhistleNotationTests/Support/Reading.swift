import Foundation
import Testing
import WhistleModel
import WhistleNotation

let checkout = URL(filePath: #filePath + "/../../../..").standardized

func book(_ text: String) throws -> Tunebook {
    try Tunebook(bytes: Array(text.utf8), name: "file")
}

func onlyScore(_ bytes: [UInt8]) throws -> Score {
    let book = try Tunebook(bytes: bytes, name: "file")
    try #require(book.problems.isEmpty && book.scores.count == 1, "\(book.problems)")
    return book.scores[0]
}

/// A tune in which a bare note lasts one second, unless `header` says otherwise.
func tune(_ music: String, key: String = "C", header: String = "M:4/4") throws -> Score {
    try onlyScore(Array("X:1\nL:1/4\nQ:1/4=60\n\(header)\nK:\(key)\n\(music)\n".utf8))
}

extension [Note] {
    var pitches: [Int] { map(\.pitch) }
    var starts: [Double] { map { ($0.start * 1000).rounded() / 1000 } }
    var durations: [Double] { map { ($0.duration * 1000).rounded() / 1000 } }

    /// The letters of the notes, with a question mark for a black key.
    var letters: String { String(map { [Character]("C?D?EF?G?A?B")[$0.pitch % 12] }) }
}

extension Score {
    /// Whether the score is all that `Score` and the limits promise.
    var isWellFormed: Bool {
        !title.isEmpty && title.count <= 1000 && !lines.isEmpty && lines.joined().count <= 100_000
            && duration <= 86_400
            && lines.allSatisfy { line in
                !line.isEmpty && line.allSatisfy { (0...127).contains($0.pitch) && $0.start >= 0 && $0.duration > 0 }
                    && zip(line, line.dropFirst()).allSatisfy { $0.end <= $1.start }
            }
    }
}
