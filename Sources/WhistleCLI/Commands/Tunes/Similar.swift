import WhistleAudio
import WhistleEngine
import WhistleKit
import WhistleSystem

enum Similar: Command {
    private static let all: Option = Option("all", letter: "a", "Group all whistles by their tune")
    private static let columns: [Table.Column] = [("ID", .number), ("BY", .flexible), ("ABOUT", .flexible)]

    static let declaration: Declaration = Declaration(
        name: "similar", summary: "Find whistles that hold the same tune",
        discussion: "It needs no library, takes solved and unsolved whistles alike, and stores nothing.",
        operands: [.sound], options: [all, .device],
        examples: ["similar", "similar 12", "similar idea.m4a", "similar --all"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let operand: FilePath? = arguments.operands.first
        let id: Whistle.ID? = try arguments.soundID()
        guard operand == nil || !arguments.has(all) else { throw WhistleError.usage("--all takes no id or file") }
        let member: any Member = try context.member()
        guard !arguments.has(all) else { return try group(for: member, on: context.console) }
        let take: AudioInput? = operand == nil ? try listen(in: context) : nil
        let found: SimilarWhistles = try ProgressBar.showing("Listening", on: context.console) { bar in
            try id.map { try member.similar(to: $0, hearing: bar.update) }
                ?? member.similar(to: take ?? AudioInput(operand: operand ?? "-"), hearing: bar.update)
        }
        try context.console.present(
            found, records: found.similar.map { [$0.whistleID, $0.score, $0.at] },
            columns: [("SCORE", .number), ("AT", .number)] + columns,
            rows: found.similar.map {
                [Text($0.score.percent), Text($0.at.place)] + cells(of: $0.whistleID, for: member)
            },
            ifEmpty: "No other whistle sounds like this one.")
    }

    /// The microphone's take, which ends when silence has followed a melody. The store is not asked meanwhile.
    private static func listen(in context: Context) throws -> AudioInput {
        try context.listen(to: .opening) { [audio = context.audio] take in
            let sound: MonoSound = try audio.openMono(take.file, part: .whole)
            var listener = QueryListener(sampleRate: sound.sampleRate, played: .nothing)
            while let block = try sound.read() { listener.append(block) }
            guard listener.finish().melody != nil else { throw WhistleError.noMelodyHeard }
            return Identified(identification: .nothing, curve: PitchCurve(pitches: [], firstNotes: []))
        }.take
    }

    private static func group(for member: any Member, on console: Console) throws {
        let found: SimilarGroups = try ProgressBar.showing("Listening", on: console) {
            try member.similarGroups(hearing: $0.update)
        }
        try console.present(
            found, records: found.groups, columns: [("GROUP", .number)] + columns,
            rows: found.groups.enumerated().flatMap { number, ids in
                ids.map { [$0 == ids.first ? "\(number + 1)" : ""] + cells(of: $0, for: member) }
            }, ifEmpty: "No two whistles sound alike.")
    }

    private static func cells(of id: Whistle.ID, for member: any Member) -> [Text] {
        let whistle: Whistle? = try? member.detail(of: id).whistle
        return ["\(id, .bold)", Text(whistle?.author ?? ""), whistle?.about ?? ""]
    }
}
