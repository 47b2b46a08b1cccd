import WhistleAudio
import WhistleKit
import WhistleSystem

/// Recording from the microphone: take, review, questions, save. However it ends, a take goes only into the store,
/// into a file that the error names, or, if its maker says so, away.
struct Studio {
    let context: Context
    let member: any Member
    var seconds: Double?
    /// What the command line says about the whistle.
    var given: WhistleDetails = WhistleDetails(genre: nil, comments: nil, isPrivate: false)

    var console: Console { context.console }

    /// Returns the stored whistle, and whether Ctrl-C cut the questions short.
    func record(asking prompt: Prompt?) throws -> (recorded: Recorded, wasInterrupted: Bool) {
        try Interrupts.catching {
            var review = try Review(in: self)
            defer { for other in review.others { context.warn(ofTakeLeftAt: other.path) } }
            var details: WhistleDetails = given
            var departure: Prompt.Departure?
            do {
                if let prompt {
                    try review.run(with: prompt)
                    if review.ending == .stopped { try complete(&details, with: prompt) }
                }
            } catch let reason as Prompt.Departure {
                departure = reason
            }
            return (try save(review.take, details), departure == .signal(.interrupt))
        }
    }

    /// Stores a take that was made only to be named, after the usual questions.
    func keep(_ take: AudioInput, asking prompt: Prompt) throws -> Recorded {
        try Interrupts.catching {
            let compact = try AudioInput(take: take.file, name: take.name, date: .now, using: context.audio)
            let path: FilePath = try context.takes.shelve(compact, isPrivate: false)
            var details: WhistleDetails = given
            // Whoever leaves at a question has said already that they want it kept.
            try? complete(&details, with: prompt)
            return try context.delivering(to: member) { try $0.deliver(fileAt: path, details) }
        }
    }

    func makeTake() throws -> (Take, Capture.Ending) {
        let microphone: Microphone = try context.openMicrophone()
        let take: Take = try context.takes.begin(sampleRate: microphone.sampleRate, isPrivate: given.isPrivate)
        let capture = Capture(
            activity: "Recording", microphone: microphone, seconds: seconds ?? Limits.recordingSeconds,
            isInteractive: context.prompt != nil, console: console)
        let ending: Capture.Ending = capture.run(keep: take.append)
        // The file can be read whole without this, which only tidies its header.
        try? take.finish()
        guard take.duration > 0 else {
            take.discard()
            if case .failed(let error) = ending { throw error }
            throw WhistleError(.badFile, "nothing was recorded")
        }
        if case .failed(let error) = ending {
            console.warn("\(error.message); keeping the \(take.duration.clock) that was heard")
        }
        if take.duration >= Limits.recordingSeconds {
            console.warn("the take reached the limit of a recording's length")
        }
        if take.meter.isSilent { console.warn("the take is silent: is the microphone muted, or is --device needed?") }
        if take.meter.isClipped {
            console.warn("the take is clipping: move back from the microphone, or lower its level")
        }
        return (take, ending)
    }

    private func save(_ take: Take, _ details: WhistleDetails) throws -> Recorded {
        // Another program may have the store locked for a while.
        console.status(Text("Saving. The take is safe.", .dim))
        defer { console.status(nil) }
        return try context.delivering(to: member) { try $0.deliver(take, details) }
    }

    /// Asks for the genre and the comments, as far as they are not given.
    private func complete(_ details: inout WhistleDetails, with prompt: Prompt) throws(Prompt.Departure) {
        if details.genre == nil, let genres = try? member.genreNames() {
            console.note(Text("Genres: \(genres.joined(separator: ", ")); +NAME adds one", .dim))
            details.genre = try prompt.ask("Genre? [\(GenreName.unknown)]") { try genre(for: $0, among: genres) }
        }
        guard details.comments == nil else { return }
        details.comments = try console.markingPastes { () throws(Prompt.Departure) in
            try prompt.ask("Comments? [none]", until: Comments.init(_:))
        }
    }

    /// The genre that `answer` names or starts, or that it adds.
    private func genre(for answer: String, among genres: [String]) throws -> GenreName {
        guard !answer.isEmpty else { return .unknown }
        guard !answer.hasPrefix("+") else {
            return try GenreName(member.addGenre(GenreName(String(answer.dropFirst()))).name)
        }
        let typed = try GenreName(answer)
        let started: [GenreName] = try genres.map(GenreName.init(_:)).filter { $0.key.hasPrefix(typed.key) }
        if let genre = started.count == 1 ? started.first : started.first(where: { $0.key == typed.key }) {
            return genre
        }
        let likely: [String] =
            started.isEmpty ? answer.nearest(among: genres).map { [$0] } ?? [] : started.map(\.description)
        throw WhistleError.usage(
            "There is no genre \(answer.quoted)",
            remedy: (likely.isEmpty ? "Choose from the list." : "Did you mean \(likely.listed(with: "or"))?")
                + " +\(answer) adds it.")
    }
}
