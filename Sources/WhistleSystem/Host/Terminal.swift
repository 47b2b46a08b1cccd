import CSystem
import Glibc

extension File {
    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// Whether this is a terminal that has been closed.
    var hasHungUp: Bool { !isTerminal && errno == EIO }

    /// The terminal's width in columns, if this is one and it knows.
    package var terminalWidth: Int? {
        let width = Int(whistle_terminal_width(descriptor))
        return width > 0 ? width : nil
    }

    /// Runs `body` while this terminal does not show what is typed, and hands it over by the line or by the key.
    package func withoutEcho<Result, Failure>(keyByKey: Bool = false, _ body: () throws(Failure) -> Result)
        throws(Failure) -> Result
    {
        var settings = termios()
        guard tcgetattr(descriptor, &settings) == 0 else { return try body() }
        let restore: @Sendable () -> Void = { [descriptor, settings] in
            var original: termios = settings
            tcsetattr(descriptor, TCSANOW, &original)
        }
        settings.c_lflag &= ~tcflag_t(keyByKey ? ECHO | ICANON : ECHO)
        tcsetattr(descriptor, TCSANOW, &settings)
        return try Interrupts.cleaningUp(with: restore, body)
    }
}

extension Character {
    /// How many columns a terminal gives this character.
    package var columnCount: Int {
        if isASCII { return 1 }
        let widths: [Int] = unicodeScalars.map { scalar in
            let count = Int(whistle_column_count(scalar.value))
            return count >= 0 ? count : scalar.properties.isEmojiPresentation ? 2 : 1
        }
        // A sequence of emoji, or a symbol with the emoji selector, is drawn as one wide picture.
        let isPicture: Bool = widths.count > 1 && unicodeScalars.first?.properties.isEmoji == true
        return isPicture ? 2 : widths.reduce(0, +)
    }
}
