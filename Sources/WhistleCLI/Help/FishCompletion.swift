import WhistleKit

/// The completion script for fish.
enum FishCompletion {
    static var script: String {
        #"""
        # Completions for whistle, from `whistle completions fish`.

        # Whether the command on the line so far is the one given; '' stands for none yet.
        function __whistle_is
            set -l name
            set -l previous
            for word in (commandline -opc)[2..]
                if not contains -- "$previous" --store --as; and not string match -q -- '-*' $word
                    contains -- "$name" '' \#(CommandList.groups.joined(separator: " ")); and set -a name $word
                end
                set previous $word
            end
            test "$name" = "$argv"
        end

        function __whistle_stored
            set -l words (commandline -opc)
            set -l shared (string match -r -- '^--(?:store|as)=.*' $words)
            for option in --store --as
                set -l index (contains -i -- $option $words)
                and set -a shared $option (string replace -r -- '^~' $HOME $words[(math $index + 1)])
            end
            $words[1] completions --values $argv $shared 2>/dev/null
        end

        complete -c whistle -f
        \#(lines.map { "complete -c whistle " + $0 }.joined(separator: "\n"))

        """#
    }

    private static var lines: [String] {
        var lines: [String] = Option.global.map(line)
        lines += CommandList.firstWords.map { "\(condition("")) -a \($0.word) -d \($0.summary.shellQuoted)" }
        for command in CommandList.declarations {
            let words: [Substring] = command.name.split(separator: " ")
            if words.count == 2 {
                lines.append("\(condition(String(words[0]))) -a \(words[1]) -d \(command.summary.shellQuoted)")
            }
            lines += command.options.map { "\(condition(command.name)) \(line(for: $0))" }
            guard let operand = command.operands.first else { continue }
            // Where one id is taken, a number on the line is that id.
            let isOpen: String = operand.repeats ? "" : #" -n 'not string match -qr "^[0-9]+\$" -- (commandline -opc)'"#
            lines += operand.completions.compactMap(offer).map { "\(condition(command.name))\(isOpen) \($0)" }
        }
        return lines
    }

    private static func condition(_ name: String) -> String { "-n \("__whistle_is \(name)".trimmed.shellQuoted)" }

    private static func line(for option: Option) -> String {
        let value: String? = option.value.map { _ in option.completion == .files ? "-r" : "-x" }
        let parts: [String?] = [
            "-l \(option.name)", option.letter.map { "-s \($0)" }, value, offer(option.completion),
            "-d \(option.help.shellQuoted)",
        ]
        return parts.compactMap { $0 }.joined(separator: " ")
    }

    private static func offer(_ completion: Completion) -> String? {
        switch completion {
        case .nothing: nil
        case .files: "-F"
        case .words(let words): "-a '\(words.joined(separator: " "))'"
        case .stored(let kind): "-k -a '(__whistle_stored \(kind.rawValue))'"
        case .commands: offer(.words(CommandList.firstWords.map(\.word)))
        }
    }
}
