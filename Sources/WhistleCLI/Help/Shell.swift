/// A shell that can complete commands.
///
/// Each script hands the words up to the cursor to `whistle completions`. The answer's first line says whether files
/// may follow, and each other line is a word with what it means. Those are compared and quoted, never expanded.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var script: String {
        switch self {
        case .bash:
            #"""
            # Completions for whistle, from `whistle completions bash`.

            _whistle() {
                local current=${COMP_WORDS[COMP_CWORD]#=} answer offer quoted
                mapfile -t answer < <("${1/#\~/$HOME}" completions bash -- "${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)
                COMPREPLY=()
                if [[ ${answer[0]} == files ]]; then
                    compopt -o filenames 2>/dev/null
                    mapfile -t COMPREPLY < <(compgen -f -- "$current")
                fi
                for offer in "${answer[@]:1}"; do
                    printf -v quoted %q "${offer%%$'\t'*}"
                    [[ ${quoted,,} == "${current,,}"* ]] && COMPREPLY+=("$quoted")
                done
                return 0
            }

            complete -F _whistle whistle

            """#
        case .zsh:
            #"""
            #compdef whistle
            # Completions for whistle, from `whistle completions zsh`.

            _whistle() {
                local -a answer=(${(f)"$(${~words[1]} completions zsh -- "${(@Q)words[1,CURRENT]}" 2>/dev/null)"})
                local -a offers=(${${${answer[2,-1]}//:/\\:}/$'\t'/:})
                local -i before=$compstate[nmatches]
                _describe -V whistle offers -M 'm:{a-z}={A-Z}'
                if [[ $answer[1] == files ]]; then
                    compset -P 1 '--*='
                    _files
                fi
                (( compstate[nmatches] > before ))
            }

            if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _whistle "$@"; else compdef _whistle whistle; fi

            """#
        case .fish:
            #"""
            # Completions for whistle, from `whistle completions fish`.

            function __whistle_answer
                set -l words (commandline -opc)
                set -l current (commandline -ct)
                $words[1] completions fish -- $words "$current" 2>/dev/null
            end

            complete -c whistle -f -k -a '(__whistle_answer)[2..]'
            complete -c whistle -F -n 'contains files (__whistle_answer)[1]'

            """#
        }
    }
}
