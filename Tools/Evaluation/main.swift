import FoundationEssentials
import WhistleEngine
import WhistleModel
import WhistleSystem

let usage: String = """
    Usage: whistle-evaluate [--search] [--misses] [--fit WEIGHTS.swift] FOLDER[:TRACK,…]…

    Scores the engine on labelled folders, as docs/evaluation.md describes.
      --search  Runs the matchers again, after a change to one. Otherwise what they last found is only weighed anew.
      --misses  Lists each miss with the stage that lost it.
      --fit     Refits every weight, writes the file, and scores each song by weights that have not seen it.

    """

func say(_ lines: [String]) throws { try File.standardOutput.write(lines.map { $0 + "\n" }.joined()) }

/// How often the first match is right, by its score.
func calibration(of outcomes: [Outcome]) -> [String] {
    [0, 0.1, 0.3, 0.5, 0.7, 0.9].map { least in
        let most: Double = least == 0 ? 0.1 : min(1, (least + 0.2).rounded(places: 1))
        let near: [Outcome] = outcomes.filter { $0.score > least && $0.score <= most }
        return "scores from \(least) to \(most): n=\(near.count) right=\(near.share { $0.rank == 0 })"
    }
}

func evaluate(_ arguments: consuming [String]) throws {
    var output: String?
    if let flag = arguments.firstIndex(of: "--fit"), flag + 1 < arguments.count {
        output = arguments.remove(at: flag + 1)
        arguments.remove(at: flag)
    }
    let searches: Bool = arguments.contains("--search")
    let listsMisses: Bool = arguments.contains("--misses")
    let folders: [String] = arguments.filter { !["--search", "--misses"].contains($0) }
    guard !folders.isEmpty, !folders.contains(where: { $0.hasPrefix("-") }) else { throw WhistleError.usage(usage) }

    var tracks: [Track] = []
    for parts in folders.map({ $0.split(whereSeparator: ":,".contains).map(String.init) }) {
        let benchmark = try Benchmark(FilePath(parts.first ?? "."))
        for name in try parts.count > 1 ? Array(parts.dropFirst()) : benchmark.trackNames {
            let track: Track = try benchmark.track(name, searching: searches)
            tracks.append(track)
            if output == nil { try say(track.report(listingMisses: listsMisses) { _ in .fitted }) }
        }
    }
    guard let output else { return }
    let (whole, heldOut): (Fusion, [Fusion]) = Fitting(tracks).run()
    try whole.source.write(toFile: output, atomically: true, encoding: .utf8)
    for track in tracks { try say(track.report(listingMisses: listsMisses) { heldOut[Fitting.fold(of: $0)] }) }
    let trials: [Trial] = tracks.flatMap(\.trials).filter { !$0.isAmongMemos }
    try say(
        calibration(of: trials.map { $0.outcome(by: heldOut[Fitting.fold(of: $0)]) }) + ["sure from \(whole.threshold)"]
    )
}

do {
    try evaluate(Array(CommandLine.arguments.dropFirst()))
} catch {
    try? File.standardError.write(WhistleError(error).message + "\n")
    CurrentProcess.exit(1)
}
