import WhistleKit
import WhistleSystem

enum Identify: Command {
    private static let limit: Option = Option(
        "limit", letter: "n", value: "N", "How many songs to show; \(IdentifyRequest.defaultLimit) by default")
    private static let suggest: Option = Option("suggest", "Add a confident match as a suggestion, once")
    private static let unsolved: Option = Option("unsolved", "Try every unsolved whistle")
    private static let solve: Option = Option("solve", "With --unsolved, solve your own that get a confident match")
    private static let yes: Option = Option("yes", letter: "y", "Do not ask before solving; needed without a terminal")
    private static let timeline: Option = Option("timeline", "Name each tune in the whole recording")
    private static let words: Option = Option("words", value: "TEXT", "What you remember of the lyrics or the title")
    private static let noSound: Option = Option("no-sound", "Go by --words alone")
    private static let not: Option = Option("not", value: "TITLE", "A song that it is not", repeats: true)
    /// About six seconds of melody.
    private static let fewPitches: Int = 190
    private static let notStored: String = "This was not stored. `whistle record` keeps a tune for others to name."

    static let declaration: Declaration = Declaration(
        name: "identify", summary: "Name the tune in a whistle, a file or the microphone",
        discussion: """
            It compares a hum in any key and tempo, or a record that is playing, with the songs, written tunes and \
            solved whistles in the store. It listens to the first 30 seconds of melody unless told otherwise. \
            12 is an id, and ./12 a file.
            """,
        operands: [.sound],
        options: [
            words, noSound, .songArtist, .songYears, not, limit, suggest, unsolved, solve, yes, timeline, .at, .seconds,
            .device,
        ],
        examples: [
            "identify", "identify memo.m4a --at 12", "identify --no-sound --words \"take a sad song\"",
            "identify 7 --timeline", "identify --unsolved --suggest",
        ])

    static func run(_ arguments: Arguments, in context: Context) throws {
        CurrentProcess.warmHeap()
        let id: Whistle.ID? = try arguments.soundID()
        var request = try IdentifyRequest(
            listening: Listening(at: arguments.start(), seconds: arguments.length()),
            limit: arguments.count(limit) ?? IdentifyRequest.defaultLimit)
        request.words = try arguments.text(words).map { try SongTitle($0, noun: "text of --words").text }
        request.filter = try arguments.songFilter()
        request.rejected = try arguments.texts(not).map { try SongTitle($0, noun: "title").text }
        try checkCombination(of: arguments)
        let member: any Member = try context.member()
        let suggests: Bool = arguments.has(suggest)
        if arguments.has(unsolved) {
            let prompt: Prompt? = arguments.has(solve) ? try context.confirmer(of: solve.flag, unless: yes) : nil
            try UnsolvedWhistles(member: member, console: context.console).identify(
                request, suggests: suggests, solves: arguments.has(solve), asking: prompt)
        } else if arguments.has(timeline) {
            try showTimeline(of: id, or: arguments.operands[0], limit: request.limit, for: member, on: context.console)
        } else if let id {
            try present(member.identify(id, request, suggests: suggests), to: request, in: context)
        } else if arguments.has(noSound) {
            try present(member.identify(byWords: request), to: request, in: context)
        } else if let file = arguments.operands.first {
            let identified: Identified = try identify(fileAt: file, request, for: member, on: context.console)
            try present(identified, to: request, in: context)
            if identified.identification.answer == nil { context.console.hint(notStored) }
        } else {
            // Nobody should whistle into the microphone only to hear that the library is empty.
            try member.requireLibrary()
            let (take, sure) = try context.listen(to: request.listening) { [request] in
                try member.identify($0, request) { _ in }
            }
            let identified: Identified = try sure ?? identify(take, request, for: member, on: context.console)
            try present(identified, to: request, in: context)
            if identified.identification.answer == nil { try offerToKeep(take, for: member, in: context) }
        }
    }

    private static func checkCombination(of arguments: Arguments) throws(WhistleError) {
        let hasOperand: Bool = !arguments.operands.isEmpty
        let isAboutWhistles: Bool = arguments.words.first?.isDigits ?? arguments.has(unsolved)
        let hasWordsAlone: Bool = arguments.has(words) && !hasOperand
        if arguments.has(unsolved), hasOperand { throw .usage("--unsolved takes no id or file") }
        if arguments.has(suggest), !isAboutWhistles { throw .usage("--suggest needs a whistle's id, or --unsolved") }
        if arguments.has(solve), !arguments.has(unsolved) { throw .usage("--solve goes with --unsolved") }
        if arguments.has(timeline), !hasOperand { throw .usage("--timeline takes an id or a file") }
        for other in [.at, .seconds, suggest, words, .songArtist, .songYears, not] {
            try arguments.requireAtMostOne(of: timeline, other)
        }
        if arguments.has(noSound), !hasWordsAlone { throw .usage("--no-sound needs --words, and takes no id or file") }
        for other in [.at, .seconds, .device, unsolved] { try arguments.requireAtMostOne(of: noSound, other) }
    }

    private static func identify(
        _ input: AudioInput, _ request: IdentifyRequest, for member: any Member, on console: Console
    ) throws -> Identified {
        try ProgressBar.showing("Sending", counting: \.byteSize, on: console) {
            try member.identify(input, request, sending: $0.update)
        }
    }

    private static func identify(
        fileAt path: FilePath, _ request: IdentifyRequest, for member: any Member, on console: Console
    ) throws -> Identified {
        do {
            return try identify(AudioInput(operand: path), request, for: member, on: console)
        } catch let error as WhistleError where error.code == .badFile && path.isNamedLikeTunes {
            throw WhistleError(
                error.code, "\(path) holds written notes, and no sound",
                remedy: "`whistle tunes add` learns it, and `whistle tunes play TID -o FILE` makes a sound of it.")
        }
    }

    private static func present(_ identified: Identified, to request: IdentifyRequest, in context: Context) throws {
        let console: Console = context.console
        let result: Identification = identified.identification
        let more: JSONObject = context.arguments.has(suggest) ? ["suggestion": identified.suggestion] : [:]
        try console.present(result.adding(more), records: result.records) {
            let chart: [Text] = Chart.melody(identified.curve.pitches, width: $0)
            return chart + (chart.isEmpty ? [] : [""]) + result.lines(width: $0)
        }
        if let suggestion = identified.suggestion, !console.wantsJSON {
            console.note("Added it as suggestion \(suggestion.id).")
        }
        if let first = result.matches.first { console.hint("Check by ear: whistle \(first.playCommand)") }
        guard let answer = result.answer else { return advise(after: identified, to: request, on: console) }
        if answer.songID == nil { console.hint("Look it up: https://duckduckgo.com/?q=\(answer.title.percentEncoded)") }
    }

    /// Says what would help most after a miss.
    private static func advise(after miss: Identified, to request: IdentifyRequest, on console: Console) {
        let isShort: Bool = (1..<fewPitches).contains(miss.curve.pitches.count { $0 != nil })
        let clues: [String] =
            (isShort ? ["Hum longer: ten seconds of the chorus tell most."] : [])
            + (request.words == nil ? ["Add any words that you remember with --words."] : [])
        if !clues.isEmpty { console.hint(clues.joined(separator: " ")) }
        let outdated: Int = miss.identification.outdatedSongs
        console.hint(
            outdated > 0
                ? "\(outdated.counting("song")) cannot be recognised when played until `whistle songs update` has run."
                : "It names only what it knows: `whistle songs add FOLDER` adds your music, and the manual's tunebooks.md has 10,000 ringtones."
        )
    }

    private static func showTimeline(
        of id: Whistle.ID?, or file: FilePath, limit: Int, for member: any Member, on console: Console
    ) throws {
        let timeline: Timeline = try ProgressBar.showing("Sending", counting: \.byteSize, on: console) { bar in
            console.status(Text("Listening.", .dim))
            return try id.map { try member.timeline(of: $0, limit: limit) }
                ?? member.timeline(of: AudioInput(operand: file), limit: limit, sending: bar.update)
        }
        try console.present(timeline, records: timeline.records, lines: timeline.lines)
    }

    private static func offerToKeep(_ take: AudioInput, for member: any Member, in context: Context) throws {
        guard let prompt = context.prompt, context.console.mode == .terminal else {
            return context.console.hint(notStored)
        }
        // An Enter that came just after the take had stopped by itself is no answer.
        if !File.waitForInput(on: [.standardInput], timeout: .zero).isEmpty {
            _ = try? File.standardInput.read(upTo: 4096)
        }
        guard prompt.agrees(to: "Keep the take, for others to name?") else { return }
        try context.console.announce(Studio(context: context, member: member).keep(take, asking: prompt), by: member)
    }
}
