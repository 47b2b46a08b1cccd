import WhistleKit

/// The completion script for bash. Values from the store are compared and quoted, never expanded.
enum BashCompletion {
    static var script: String {
        #"""
        # Completions for whistle, from `whistle completions bash`.

        _whistle_offer() {
            local word quoted
            for word in "$@"; do
                printf -v quoted %q "$word"
                [[ ${quoted,,} == "${current,,}"* ]] && COMPREPLY+=("$quoted")
            done
        }

        _whistle_stored() {
            local values
            mapfile -t values < <("${COMP_WORDS[0]}" completions --values "$1" "${shared[@]}" 2>/dev/null | cut -f1)
            _whistle_offer "${values[@]}"
        }

        _whistle_files() {
            compopt -o filenames 2>/dev/null
            mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current")
        }

        _whistle() {
            local current=${COMP_WORDS[COMP_CWORD]} previous= command= shared=() operand= word
            COMPREPLY=()
            [[ $current == = ]] && current=
            for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                [[ $word == = ]] && continue
                if [[ $previous == --store || $previous == --as ]]; then
                    shared+=("$previous" "${word/#\~/$HOME}")
                elif [[ $word != -* && ( -z $command || $command =~ ^(\#(CommandList.groups.joined(separator: "|")))$ ) ]]; then
                    command+=${command:+ }$word
                elif [[ $word != -* && $previous != -* ]]; then
                    operand=$word
                fi
                previous=$word
            done

            case $command:$previous in
        \#(valueCases.joined(separator: "\n"))
            esac

            if [[ $current == -* ]]; then
                _whistle_offer \#(Option.global.map(\.flag).joined(separator: " "))
                case $command in
        \#(optionCases.joined(separator: "\n"))
                esac
                return 0
            fi

            case $command in
            "") \#(action(.commands)) ;;
        \#(operandCases.joined(separator: "\n"))
            esac
            return 0
        }

        complete -F _whistle whistle

        """#
    }

    private static var valueCases: [String] {
        let scopes: [(pattern: String, options: [Option])] =
            [("*", Option.global)] + CommandList.declarations.map { ("'\($0.name)'", $0.options) }
        return scopes.flatMap { pattern, options in
            options.filter { $0.value != nil }.map { option in
                "    \(option.spellings.map { "\(pattern):\($0)" }.joined(separator: " | "))) \(action(option.completion)); return 0 ;;"
            }
        }
    }

    private static var optionCases: [String] {
        CommandList.declarations.filter { !$0.options.isEmpty }.map {
            "        '\($0.name)') \(action(.words($0.options.map(\.flag)))) ;;"
        }
    }

    private static var operandCases: [String] {
        CommandList.groups.map { "    \($0)) \(action(.words(CommandList.secondWords(of: $0)))) ;;" }
            + CommandList.declarations.compactMap { command in
                command.operands.first.map {
                    "    '\(command.name)') \($0.repeats ? "" : "[[ $operand ]] || ")\($0.completions.map(action).joined(separator: "; ")) ;;"
                }
            }
    }

    private static func action(_ completion: Completion) -> String {
        switch completion {
        case .nothing: ":"
        case .files: "_whistle_files"
        case .words(let words): "_whistle_offer " + words.joined(separator: " ")
        case .stored(let kind): "_whistle_stored \(kind.rawValue)"
        case .commands: action(.words(CommandList.firstWords.map(\.word)))
        }
    }
}
