import WhistleAudio
import WhistleKit
import WhistleSystem

/// Recording from the microphone: take, review, questions, save. However it ends, a take goes only into the store,
/// into a file that the error names, or, if its maker says so, away.
struct Studio {
    let whistler: Whistler
    let console: Console
    /// Nil when there is no terminal.
    let prompt: Prompt?
    /// False for `--yes`.
    let asksQuestions: Bool
    let device: String?
    let seconds: Double?
    /// What the command line says about the whistle.
    let given: WhistleDetails

    /// Returns the stored whistle, and whether Ctrl-C cut the questions short.
    func record() throws -> (recorded: Recorded, wasInterrupted: Bool) {
        try Interrupts.catching {
            var (take, ending): (Take, Capture.Ending) = try makeTake()
            var details: WhistleDetails = given
            var departure: Prompt.Departure?
            do {
                if let prompt, asksQuestions, ending == .stopped {
                    try review(&take, &ending, with: prompt)
                    if ending == .stopped { try complete(&details, with: prompt) }
                }
            } catch let reason as Prompt.Departure {
                departure = reason
            }
            return (try save(take, details), departure == .signal(.interrupt))
        }
    }

    private func makeTake() throws -> (Take, Capture.Ending) {
        let microphone: Microphone = try whistler.audio.openMicrophone(device: device)
        let take: Take = try whistler.takes.begin(sampleRate: microphone.sampleRate, isPrivate: given.isPrivate)
        let capture: Capture = Capture(
            activity: "Recording", microphone: microphone, seconds: seconds ?? Limits.recordingSeconds,
            isInteractive: prompt != nil,
            console: console)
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

    /// Returns when the take is to be kept. An earlier take goes only once a new one exists.
    private func review(_ take: inout Take, _ ending: inout Capture.Ending, with prompt: Prompt) throws {
        while ending == .stopped {
            let choices: Text = "\("k", .bold)eep, \("l", .bold)isten, \("r", .bold)e-record or \("d", .bold)iscard"
            let answer: String = try prompt.ask("Took \(take.duration.clock). Now \(choices)? [keep]").lowercased()
            switch ["keep", "listen", "re-record", "rerecord", "discard", "yes"].first(where: { $0.hasPrefix(answer) })
            {
            case "keep", "yes": return
            case "listen": try listen(to: take)
            case "re-record", "rerecord":
                do {
                    let earlier: Take = take
                    (take, ending) = try makeTake()
                    earlier.discard()
                } catch {
                    console.warn("\(WhistleError(error).message); the earlier take is still here")
                }
            case "discard":
                take.discard()
                throw WhistleError(.cancelled, "The take was discarded.")
            default: console.note("Type k, l, r or d.")
            }
        }
    }

    /// Ctrl-C stops only the playing.
    private func listen(to take: Take) throws(Prompt.Departure) {
        do { try File.standardInput.withoutEcho { try whistler.audio.play(take.file, part: .whole) } } catch {
            console.warn(WhistleError(error).message)
        }
        if let signal = Interrupts.take(), signal != .interrupt { throw .signal(signal) }
    }

    private func save(_ take: Take, _ details: WhistleDetails) throws -> Recorded {
        do {
            let recorded: Recorded = try whistler.record(take.input(using: whistler.audio), details)
            take.discard()
            return recorded
        } catch {
            throw WhistleError(error, takeKeptAt: take.path, details)
        }
    }

    /// Asks for the genre and the comments, as far as they are not given.
    private func complete(_ details: inout WhistleDetails, with prompt: Prompt) throws(Prompt.Departure) {
        if details.genre == nil, let genres = try? whistler.genreNames() {
            console.note(Text("Genres: \(genres.joined(separator: ", "))", .dim))
            details.genre = try prompt.ask("Genre? [\(GenreName.unknown)]") { answer in
                let started: [String] = genres.filter { $0.folded.hasPrefix(answer.folded) }
                let genre: GenreName =
                    answer.isEmpty ? .unknown : try GenreName(started.count == 1 ? started[0] : answer)
                try whistler.checkBeforeRecording(WhistleDetails(genre: genre, comments: nil, isPrivate: false))
                return genre
            }
        }
        if details.comments == nil { details.comments = try prompt.ask("Comments? [none]", until: Comments.init) }
    }
}

extension WhistleError {
    init(_ error: any Error, takeKeptAt path: FilePath, _ details: WhistleDetails) {
        let cause: WhistleError = WhistleError(error)
        let genre: [String] = details.genre.map { ["--genre", $0.description] } ?? []
        let comments: [String] = details.comments.flatMap { $0.text.isEmpty ? nil : ["--comments", $0.text] } ?? []
        let words: [String] = ["whistle", "record", "--from", path.description] + genre + comments
        self.init(
            cause.code, cause.message,
            remedy: "The take is safe. Store it later with: " + words.map(\.shellQuoted).joined(separator: " "))
    }
}
