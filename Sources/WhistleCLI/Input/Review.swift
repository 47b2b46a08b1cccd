import WhistleAudio
import WhistleKit
import WhistleSystem

/// Lets a person listen, record again and go back, until they keep a take or discard them all.
struct Review {
    private enum Choice: String, CaseIterable {
        case keep, listen
        case again = "re-record"
        case back = "go back"
        case discard
    }

    private static let synonyms: [String: Choice] = [
        "y": .keep, "yes": .keep, "rerecord": .again, "b": .back, "back": .back,
    ]

    private(set) var take: Take
    /// How the latest recording ended.
    private(set) var ending: Capture.Ending
    /// The other takes, of which the last is the one to go back to.
    private(set) var others: [Take] = []
    private let studio: Studio

    /// Makes the first take.
    init(in studio: Studio) throws {
        self.studio = studio
        (take, ending) = try studio.makeTake()
    }

    /// Returns when `take` is to be stored. What is left in `others` then, nobody has decided to give up.
    mutating func run(with prompt: Prompt) throws {
        while ending == .stopped {
            switch try ask(prompt) {
            case .keep:
                // A dead microphone must not cost the take that was good.
                if !take.meter.isSilent { discardOthers() }
                return
            case .listen: try listen()
            case .again: recordAgain()
            case .back:
                others.insert(take, at: 0)
                take = others.removeLast()
            case .discard:
                let word: String = others.isEmpty ? "The take was discarded." : "The takes were discarded."
                discardOthers()
                take.discard()
                throw WhistleError(.cancelled, word)
            }
        }
    }

    private func ask(_ prompt: Prompt) throws(Prompt.Departure) -> Choice {
        let choices: [Choice] = Choice.allCases.filter { $0 != .back || !others.isEmpty }
        let words: [Text] = choices.map { "\($0.rawValue.prefix(1), .bold)\($0.rawValue.dropFirst())" }
        let offer: Text = "\(Array(words.dropLast()).joined(by: ", ")) or \(words.last ?? "")"
        return try prompt.ask("Took \(take.duration.clock). Now \(offer)? [keep]") { typed in
            let answer: String = typed.lowercased()
            if let choice = choices.first(where: { $0.rawValue.hasPrefix(answer) || $0 == Self.synonyms[answer] }) {
                return choice
            }
            throw WhistleError.usage("Type \(choices.map { String($0.rawValue.prefix(1)) }.listed(with: "or")).")
        }
    }

    private mutating func recordAgain() {
        do {
            let earlier: Take = take
            (take, ending) = try studio.makeTake()
            if earlier.meter.isSilent { earlier.discard() } else { others.append(earlier) }
        } catch {
            studio.console.warn("\(WhistleError(error).message); the earlier take is still here")
        }
    }

    private mutating func discardOthers() {
        for other in others { other.discard() }
        others = []
    }

    /// Ctrl-C stops only the playing.
    private func listen() throws(Prompt.Departure) {
        studio.console.status(Text("Playing. Ctrl-C stops.", .dim))
        let played: Result<Void, any Error> = Result {
            try File.standardInput.withoutEcho { try studio.context.audio.play(take.file, part: .whole) }
        }
        studio.console.status(nil)
        if case .failure(let error) = played { studio.console.warn(WhistleError(error).message) }
        if let signal = Interrupts.take(), signal != .interrupt { throw .signal(signal) }
    }
}
