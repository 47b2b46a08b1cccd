import WhistleKit
import WhistleSystem

struct Identify: Command {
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

    private let operand: FilePath?
    private let id: Whistle.ID?
    private let request: IdentifyRequest
    private let suggests: Bool

    init(_ arguments: Arguments) throws {
        operand = arguments.operands.first
        id = arguments.words.first?.isDigits == true ? try arguments.id() : nil
        var request = try IdentifyRequest(
            listening: Listening(at: arguments.start(), seconds: arguments.length()),
            limit: arguments.count(Self.limit) ?? IdentifyRequest.defaultLimit)
        request.words = try arguments.text(Self.words).map { try SongTitle($0, noun: "text of --words").text }
        request.filter = try arguments.songFilter()
        request.rejected = try arguments.texts(Self.not).map { try SongTitle($0, noun: "title").text }
        self.request = request
        suggests = arguments.has(Self.suggest)
        guard operand == nil || !arguments.has(Self.unsolved) else {
            throw WhistleError.usage("--unsolved takes no id or file")
        }
        let isAboutWhistles: Bool = id != nil || arguments.has(Self.unsolved)
        guard isAboutWhistles || !suggests else {
            throw WhistleError.usage("--suggest needs a whistle's id, or --unsolved")
        }
        guard arguments.has(Self.unsolved) || !arguments.has(Self.solve) else {
            throw WhistleError.usage("--solve goes with --unsolved")
        }
        guard operand != nil || !arguments.has(Self.timeline) else {
            throw WhistleError.usage("--timeline takes an id or a file")
        }
        for other in [.at, .seconds, Self.suggest, Self.words, .songArtist, .songYears, Self.not] {
            try arguments.requireAtMostOne(of: Self.timeline, other)
        }
        let hasWordsAlone: Bool = request.words != nil && operand == nil
        guard hasWordsAlone || !arguments.has(Self.noSound) else {
            throw WhistleError.usage("--no-sound needs --words, and takes no id or file")
        }
        for other in [.at, .seconds, .device, Self.unsolved] { try arguments.requireAtMostOne(of: Self.noSound, other) }
    }

    func run(in context: Context) throws {
        let member: any Member = try context.member()
        let console: Console = context.console
        guard !context.arguments.has(Self.unsolved) else { return try identifyUnsolved(for: member, in: context) }
        guard !context.arguments.has(Self.timeline) else { return try showTimeline(for: member, on: console) }
        let (identified, take) = try identify(for: member, in: context)
        let result: Identification = identified.identification
        try console.present(
            result.adding(suggests ? ["suggestion": identified.suggestion] : [:]), records: result.records
        ) {
            let chart: [Text] = Chart.melody(identified.curve.pitches, width: $0)
            return chart + (chart.isEmpty ? [] : [""]) + result.lines(width: $0)
        }
        if let suggestion = identified.suggestion, !console.wantsJSON {
            console.note("Added it as suggestion \(suggestion.id).")
        }
        if let first = result.matches.first { console.hint("Check by ear: whistle \(first.playCommand)") }
        if let answer = result.answer {
            if answer.songID == nil {
                console.hint("Look it up: https://duckduckgo.com/?q=\(answer.title.percentEncoded)")
            }
            return
        }
        for line in advice(after: identified) { console.hint(line) }
        if id == nil, !context.arguments.has(Self.noSound) { try offerToKeep(take, for: member, in: context) }
    }

    /// The answer, and the take if the microphone made one.
    private func identify(for member: any Member, in context: Context) throws -> (Identified, take: AudioInput?) {
        func identify(_ input: AudioInput) throws -> Identified {
            try ProgressBar.showing("Sending", counting: \.byteSize, on: context.console) {
                try member.identify(input, request, sending: $0.update)
            }
        }
        if let id { return (try member.identify(id, request, suggests: suggests), nil) }
        guard !context.arguments.has(Self.noSound) else { return (try member.identify(byWords: request), nil) }
        guard let operand else {
            // Nobody should whistle into the microphone only to hear that the library is empty.
            try member.requireLibrary()
            let (take, sure) = try context.listen(to: request.listening) { [request] in
                try member.identify($0, request) { _ in }
            }
            return (try sure ?? identify(take), take)
        }
        do {
            return (try identify(AudioInput(operand: operand)), nil)
        } catch let error as WhistleError where error.code == .badFile {
            guard Import.tuneEndings.contains(operand.ending ?? "") else { throw error }
            throw WhistleError(
                error.code, "\(operand) holds written notes, and no sound",
                remedy: "`whistle tunes add` learns it, and `whistle tunes play TID -o FILE` makes a sound of it.")
        }
    }

    /// What would help most after a miss.
    private func advice(after miss: Identified) -> [String] {
        let isShort: Bool = (1..<Self.fewPitches).contains(miss.curve.pitches.count { $0 != nil })
        let clues: [String?] = [
            isShort ? "Hum longer: ten seconds of the chorus tell most." : nil,
            request.words == nil ? "Add any words that you remember with --words." : nil,
        ]
        let outdated: Int = miss.identification.outdatedSongs
        let library: String =
            outdated > 0
            ? "\(outdated.counting("song")) cannot be recognised when played until `whistle songs update` has run."
            : "It names only what it knows: `whistle songs add FOLDER` adds your music, and docs/tunebooks.md has 10,000 ringtones."
        return [clues.compactMap { $0 }.joined(separator: " "), library].filter { !$0.isEmpty }
    }

    private func showTimeline(for member: any Member, on console: Console) throws {
        let timeline: Timeline = try ProgressBar.showing("Sending", counting: \.byteSize, on: console) { bar in
            console.status(Text("Listening.", .dim))
            return try id.map { try member.timeline(of: $0, limit: request.limit) }
                ?? member.timeline(of: AudioInput(operand: operand ?? "-"), limit: request.limit, sending: bar.update)
        }
        try console.present(timeline, records: timeline.records, lines: timeline.lines)
    }

    private func offerToKeep(_ take: AudioInput?, for member: any Member, in context: Context) throws {
        guard let take, let prompt = context.prompt, context.console.mode == .terminal else {
            return context.console.hint("This was not stored. `whistle record` keeps a tune for others to name.")
        }
        // An Enter that came just after the take had stopped by itself is no answer.
        if !File.waitForInput(on: [.standardInput], timeout: .zero).isEmpty {
            _ = try? File.standardInput.read(upTo: 4096)
        }
        guard prompt.agrees(to: "Keep the take, for others to name?") else { return }
        let studio = Studio(
            context: context, member: member, asksQuestions: true, seconds: nil,
            given: WhistleDetails(genre: nil, comments: nil, isPrivate: false))
        try context.console.announce(studio.keep(take, asking: prompt), by: member)
    }

    private func identifyUnsolved(for member: any Member, in context: Context) throws {
        let solves: Bool = context.arguments.has(Self.solve)
        let prompt: Prompt? = solves ? try context.confirmer(of: Self.solve.flag, unless: Self.yes) : nil
        var report = UnsolvedReport(on: context.console)
        var sure = SureAnswers(of: member)
        try ProgressBar.showing("Listening", on: context.console) { bar in
            let counts: Statistics? = File.standardError.isTerminal ? try member.statistics() : nil
            let total: Int = counts.map { $0.whistles &- $0.solved } ?? 0
            bar.update(Progress(done: 0, total: total))
            try member.identifyUnsolved(request, suggests: suggests) { id, outcome in
                bar.clear()
                try report.add(outcome, for: id)
                bar.update(Progress(done: report.count, total: total))
                if solves, let answer = try? outcome.get().identification.answer { try sure.consider(answer, for: id) }
            }
        }
        try report.finish(solved: solves ? sure.solve(asking: prompt) : nil)
    }
}

/// A person's own unsolved whistles that got a confident match, to be solved together.
struct SureAnswers {
    private let member: any Member
    private var answers: [(id: Whistle.ID, title: SongTitle)] = []

    init(of member: any Member) { self.member = member }

    /// Takes the match, unless the whistle is someone else's or solving it would give a secret away.
    mutating func consider(_ match: Match, for id: Whistle.ID) throws {
        guard let whistle = try unsolved(id), try member.person.isNamed(whistle.author) else { return }
        let origin: Whistle? = try match.whistleID.map { try member.detail(of: $0).whistle }
        guard !whistle.wouldPublishSolution(of: origin) else { return }
        answers.append((id, try SongTitle(match.fullTitle, noun: "title")))
    }

    /// Solves them, after showing the list and asking if there is a prompt, and returns their ids.
    func solve(asking prompt: Prompt?) throws -> [Whistle.ID] {
        guard !answers.isEmpty else { return [] }
        if let prompt {
            let rows: [[Text]] = answers.map { ["\($0.id, .bold)", Text($0.title.text, .green)] }
            prompt.console.note(
                lines: [""] + Table.lines([.init("ID", .number), .init("SONG")], rows, width: prompt.console.width))
            try prompt.confirm(
                "Solve \(answers.count.counting("whistle")) of yours like this?", otherwise: "Nothing was solved.")
        }
        // One may have been solved in some other way while the question stood.
        return try answers.filter { try unsolved($0.id) != nil }.map { try member.solve($0.id, .name($0.title)).id }
    }

    private func unsolved(_ id: Whistle.ID) throws -> Whistle? {
        do {
            let whistle: Whistle = try member.detail(of: id).whistle
            return whistle.solution == nil ? whistle : nil
        } catch let error as WhistleError where error.code == .notFound {
            return nil
        }
    }
}
