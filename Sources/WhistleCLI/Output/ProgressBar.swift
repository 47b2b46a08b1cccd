import WhistleKit
import WhistleSystem

/// A bar on the terminal's last line. Elsewhere it shows nothing.
final class ProgressBar {
    private static let interval: Duration = .milliseconds(80)
    private static let width: Int = 30

    private let label: String
    private let amount: (Int) -> String
    private let console: Console
    private let started: ContinuousClock.Instant = .now
    private var lastDrawn: ContinuousClock.Instant?

    init(_ label: String, amount: @escaping (Int) -> String, console: Console) {
        self.label = label
        self.amount = amount
        self.console = console
    }

    /// Runs `body` with a bar, and takes the bar away afterwards, also after Ctrl-C.
    static func showing<Result>(
        _ label: String, counting amount: @escaping (Int) -> String = \.grouped, on console: Console,
        _ body: (ProgressBar) throws -> Result
    ) rethrows
        -> Result
    {
        let bar = ProgressBar(label, amount: amount, console: console)
        guard File.standardError.isTerminal else { return try body(bar) }
        return try Interrupts.cleaningUp(with: { console.status(nil) }, { try body(bar) })
    }

    func update(_ progress: Progress) { draw(progress, note: "") }

    /// For work that takes minutes, in steps of about equal length.
    func updateWithTimeLeft(_ progress: Progress) {
        let secondsEach: Double = (.now - started) / .seconds(max(1, progress.done))
        let left: Double = (secondsEach * Double(progress.total - progress.done)).rounded(.up)
        draw(progress, note: progress.done > 0 ? ", \(left.clock) left" : "")
    }

    private func draw(_ progress: Progress, note: String) {
        guard lastDrawn.map({ .now - $0 >= Self.interval }) ?? true, progress.total > 0 else { return }
        lastDrawn = .now
        let bar: Text = .bar(Double(progress.done) / Double(progress.total), width: Self.width, style: .cyan)
        console.status("\(label) \(bar) \(amount(progress.done)) of \(amount(progress.total))\(note)")
    }

    /// Makes room for a line of output; the next update draws the bar again.
    func clear() {
        if lastDrawn != nil { console.status(nil) }
        lastDrawn = nil
    }
}

extension Text {
    /// A bar that is filled to `share`, from 0 to 1.
    static func bar(_ share: Double, width: Int, style: Style) -> Text {
        let filled: Int = share > 0 ? Int((min(share, 1) * Double(width)).rounded()) : 0
        return "\(String(repeating: "█", count: filled), style)\(String(repeating: "░", count: width - filled), .dim)"
    }
}
