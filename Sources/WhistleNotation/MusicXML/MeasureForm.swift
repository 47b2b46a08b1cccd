import WhistleSystem

/// What holds for every part in one measure: its length, its tempo and the signs at its two ends.
///
/// Programs write a sign in one part or in all, so the first part that has any speaks for the rest.
struct MeasureForm {
    /// Quarter notes in the beat of a metronome mark.
    private static let beats: [String: Double] = ["whole": 4, "half": 2, "quarter": 1, "eighth": 0.5, "16th": 0.25]

    /// In whole notes.
    var length: Double = 0
    private(set) var tempo: Tempo?
    private var opening: [WrittenMusic.Sign] = []
    private var closing: [WrittenMusic.Sign] = []
    private var signposts: Set<Signpost> = []
    /// The signs on its right bar line, which mark the start of the next measure.
    private var laterSignposts: Set<Signpost> = []
    /// A repeat that starts here without a printed sign.
    private var impliesRepeatStart: Bool = false

    mutating func read(_ measure: XMLTree) {
        let needsBarLines: Bool = opening.isEmpty && closing.isEmpty
        for element in measure.children {
            switch element.name {
            case "barline":
                readSignposts(on: element)
                if needsBarLines { readBarLine(element) }
            case "sound": readSound(element)
            case "direction": readDirection(element)
            default: break
            }
        }
    }

    /// Writes the measure's signs around what `content` writes.
    func write(to music: inout WrittenMusic, content: (inout WrittenMusic) -> Void) {
        for sign in opening {
            if case .ending(let passes) = sign, passes.isEmpty {
                music.appendUnnumberedEnding()
            } else {
                music.append(sign)
            }
        }
        if impliesRepeatStart { music.append(.repeatStart) }
        for signpost in signposts where !signpost.waitsForBarLine { music.append(signpost) }
        content(&music)
        for signpost in signposts where signpost.waitsForBarLine { music.append(signpost) }
        for signpost in laterSignposts { music.append(signpost) }
        for sign in closing { music.append(sign) }
    }

    private mutating func readSignposts(on bar: XMLTree) {
        for (name, signpost) in ["segno": Signpost.segno, "coda": .coda]
        where bar.attributes[name] != nil || bar[name] != nil {
            if bar.attributes["location"] == "left" {
                signposts.insert(signpost)
            } else {
                laterSignposts.insert(signpost)
            }
        }
    }

    private mutating func readBarLine(_ bar: XMLTree) {
        let direction: String? = bar["repeat"]?.attributes["direction"]
        let ending: [String: String]? = bar["ending"]?.attributes
        var signs: [WrittenMusic.Sign] = []
        if direction == "backward" {
            let times: Int = bar["repeat"]?.attributes["times"].flatMap { Int($0) } ?? 2
            signs.append(.repeatEnd(times: min(times, TextScanner.largestNumber)))
        } else if let ending, ending["type"] != "start" {
            signs.append(.doubleBar)
        }
        if direction == "forward" { signs.append(.repeatStart) }
        if bar.attributes["location"] == "left" { opening += signs } else { closing += signs }
        if ending?["type"] == "start" {
            let numbers: String = ending?["number"] ?? ""
            var scanner = TextScanner(ArraySlice(numbers.utf8.filter { !$0.isBlank }))
            opening.append(.ending(Passes(from: &scanner)))
        }
    }

    private mutating func readSound(_ sound: XMLTree) {
        if let quarters = sound.attributes["tempo"].flatMap(Double.init(xmlNumber:)) { setTempo(quarters) }
        if sound.attributes["forward-repeat"] == "yes" { impliesRepeatStart = true }
        if sound.attributes["dacapo"] == "yes" { signposts.insert(.daCapo) }
        for (name, signpost) in ["dalsegno": Signpost.dalSegno, "segno": .segno, "fine": .fine, "tocoda": .toCoda]
        where sound.attributes[name] != nil {
            signposts.insert(signpost)
        }
    }

    /// What is printed counts too, since many programs write no `sound` for it.
    private mutating func readDirection(_ direction: XMLTree) {
        if let sound = direction["sound"] { readSound(sound) }
        for mark in direction.children.lazy.flatMap(\.children) {
            switch mark.name {
            case "segno": signposts.insert(.segno)
            case "coda": signposts.insert(direction["sound"]?.attributes["coda"] == nil ? .toCoda : .coda)
            case "words": if let signpost = Signpost(words: ArraySlice(mark.text.utf8)) { signposts.insert(signpost) }
            case "metronome":
                guard let beat = Self.beats[mark["beat-unit"]?.text ?? ""], let rate = mark.number("per-minute")
                else { continue }
                setTempo(rate * beat * (mark["beat-unit-dot"] == nil ? 1 : 1.5))
            default: break
            }
        }
    }

    private mutating func setTempo(_ quartersPerMinute: Double) {
        if tempo == nil && quartersPerMinute >= 1 { tempo = Tempo(secondsPerWhole: 4 * 60 / quartersPerMinute) }
    }
}
