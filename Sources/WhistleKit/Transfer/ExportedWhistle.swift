import WhistleSystem

/// One whistle in an export: its JSON shape in both directions. It has uids where the store has ids.
struct ExportedWhistle: Sendable {
    struct Solution: Sendable {
        let title: SongTitle
        let suggestionUID: String?
        let author: PersonName
    }

    let uid: String
    let genre: GenreName
    let comments: Comments
    let author: PersonName
    let created: Timestamp
    let isPrivate: Bool
    let version: Int
    let facts: SoundFacts
    let path: FilePath
    let sha256: [UInt8]
    let ending: String
    let waveform: [UInt8]
    let solution: Solution?
    let suggestions: [NewSuggestion]

    static func json(of detail: WhistleDetail, audio: StoredAudio, at path: FilePath) -> JSON {
        let whistle: Whistle = detail.whistle
        let solution: JSON? = whistle.solution.map { solution in
            let accepted: Suggestion? = detail.suggestions.first { $0.id == solution.suggestionID }
            return .object(["title": solution.title, "suggestionUid": accepted?.uid, "author": solution.author])
        }
        return whistle.json(of: [
            .uid, .genre, .comments, .author, .created, .recorded, .sampleRate, .channels, .source, .isPrivate,
            .version,
        ]).adding([
            "duration": whistle.duration,
            "audio": JSON.object([
                "path": path, "sha256": audio.sha256.hex, "ending": audio.ending, "waveform": audio.waveform.hex,
            ]),
            "solution": solution,
            "suggestions": detail.suggestions.map { $0.json.selecting(["uid", "text", "author", "created"]) },
        ])
    }

    /// Checks every value as if a person had typed it: anyone can edit an export.
    init(_ json: JSON) throws {
        let audio: JSON = try json.required("audio")
        uid = try Self.uid(in: json)
        genre = try GenreName(json.required("genre"))
        comments = try Comments(json.optional("comments") ?? "")
        author = try PersonName(json.required("author"))
        created = try json.required("created")
        isPrivate = try json.required("private")
        version = try json.required("version", within: 1...Int(Int32.max))
        facts = SoundFacts(
            duration: try json.required("duration", within: Double.leastNormalMagnitude...Limits.recordingSeconds),
            sampleRate: try json.required("sampleRate", within: 1...Int(Int32.max)),
            channels: try json.required("channels", within: 1...Int(Int16.max)),
            recorded: try json.optional("recorded"), source: try json.optional("source").map(AudioInput.shortened))
        path = FilePath(try audio.required("path") as String)
        sha256 = [UInt8](hex: try audio.required("sha256")) ?? []
        ending = try Self.ending(in: audio)
        waveform = Array(([UInt8](hex: try audio.optional("waveform") ?? "") ?? []).prefix(Limits.titleLength))
        solution = try json.optional("solution").map { (solution: JSON) in
            Solution(
                title: try SongTitle(solution.required("title"), noun: "title"),
                suggestionUID: try solution.optional("suggestionUid"),
                author: try PersonName(solution.required("author")))
        }
        suggestions = try (json.optional("suggestions") as [JSON]? ?? []).map { suggestion in
            NewSuggestion(
                try SongTitle(suggestion.required("text")), author: try PersonName(suggestion.required("author")),
                uid: try Self.uid(in: suggestion), created: try suggestion.required("created"))
        }
    }

    private static func uid(in json: JSON) throws -> String {
        let uid: String = try json.required("uid")
        guard (1...Limits.nameLength).contains(uid.utf8.count) else { throw WhistleError.usage("\"uid\" is not a uid") }
        return uid
    }

    /// The ending becomes part of file names later, so it is letters and digits alone.
    private static func ending(in audio: JSON) throws -> String {
        let ending: String = try audio.required("ending")
        guard (1...8).contains(ending.count), ending.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) }) else {
            throw WhistleError.usage("\"ending\" is not a file ending")
        }
        return ending
    }
}

extension JSON {
    fileprivate func required<Value: JSONReadable>(_ key: String, within range: ClosedRange<Value>) throws -> Value {
        let value: Value = try required(key)
        guard range.contains(value) else { throw WhistleError.usage("\"\(key)\" is out of range") }
        return value
    }
}
