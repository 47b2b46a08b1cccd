import WhistleKit

/// The completion script for zsh.
enum ZshCompletion {
    static var script: String {
        #"""
        #compdef whistle
        # Completions for whistle, from `whistle completions zsh`.

        _whistle_stored() {
            local -a values
            values=(${(f)"$($program completions --values $1 $shared 2>/dev/null)"})
            values=(${${values//:/\\:}/$'\t'/:})
            _describe -V $1 values -M 'm:{a-z}={A-Z}'
        }

        _whistle_commands() {
            local -a names=(
        \#(CommandList.firstWords.map { "        " + "\($0.word):\($0.summary)".shellQuoted }.joined(separator: "\n"))
            )
            _describe command names
        }

        _whistle() {
            local program=${~words[1]} name index
            local -a shared kept=($words[1]) global=(
        \#(Option.global.flatMap(specifications).map { "        " + $0 }.joined(separator: "\n"))
            )
            # Take the command's name out of the line, so that _arguments sees only options and operands.
            for (( index = 2; index < CURRENT; index++ )); do
                if [[ $words[index-1] == (--store|--as) ]]; then
                    shared+=($words[index-1] ${${(Q)words[index]}/#\~/$HOME})
                elif [[ $words[index] == (--store|--as)=* ]]; then
                    shared+=(${(Q)words[index]})
                elif [[ $words[index] != -* && $name == (|\#(CommandList.groups.joined(separator: "|"))) ]]; then
                    name+=${name:+ }$words[index]
                    continue
                fi
                kept+=($words[index])
            done
            words=($kept "${(@)words[CURRENT,-1]}")
            CURRENT=$(( $#kept + 1 ))

            case $name in
            '') _arguments $global '1:command:_whistle_commands' ;;
        \#(cases.joined(separator: "\n"))
            esac
        }

        if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _whistle "$@"; else compdef _whistle whistle; fi

        """#
    }

    private static var cases: [String] {
        CommandList.groups.map {
            "    \($0)) _arguments $global '1:command:\(action(.words(CommandList.secondWords(of: $0))))' ;;"
        }
            + CommandList.declarations.filter { !CommandList.groups.contains($0.name) }.map { command in
                let operands: [String] = command.operands.map {
                    "\($0.repeats ? "*" : ""):\($0.name):\(action(of: $0))".shellQuoted
                }
                let lines: [String] = ["_arguments -S $global"] + command.options.flatMap(specifications) + operands
                return "    '\(command.name)') \(lines.joined(separator: " \\\n        ")) ;;"
            }
    }

    private static func specifications(of option: Option) -> [String] {
        let escapes: [Unicode.Scalar: String] = ["[": "\\[", "]": "\\]", ":": "\\:"]
        let value: String =
            option.value.map { ":\($0.replacingCharacters(escapes)):\(action(option.completion))" } ?? ""
        return option.spellings.map { spelling in
            let name: String =
                (option.repeats ? "*" : "") + spelling + (option.value != nil && spelling == option.flag ? "=" : "")
            return "\(name)[\(option.help.replacingCharacters(escapes))]\(value)".shellQuoted
        }
    }

    private static func action(of operand: Operand) -> String {
        guard case .stored(let kind) = operand.completion, operand.completions.contains(.files) else {
            return action(operand.completion)
        }
        return "{_whistle_stored \(kind.rawValue); _files}"
    }

    private static func action(_ completion: Completion) -> String {
        switch completion {
        case .nothing: " "
        case .files: "_files"
        case .words(let words): "(\(words.joined(separator: " ")))"
        case .stored(let kind): "{_whistle_stored \(kind.rawValue)}"
        case .commands: "_whistle_commands"
        }
    }
}
