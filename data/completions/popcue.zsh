#compdef popcue
_popcue() {
    local -a lines
    lines=(${(f)"$(popcue __complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
    if [[ $lines[1] == :files ]]; then
        _files
    else
        lines=("${(@)lines//:/\\:}")
        lines=("${(@)lines/$'\t'/:}")
        _describe popcue lines
    fi
}
if [[ $funcstack[1] == _popcue ]]; then _popcue "$@"; else compdef _popcue popcue; fi
