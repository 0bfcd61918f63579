_popcue() {
    local line words=() word
    COMPREPLY=()
    # COMP_WORDS is split at colons too, which would break up times and ids.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [:=] || ${words[-1]} == *[:=]) ]]; then
            words[-1]+=$word
        else
            words+=("$word")
        fi
    done
    local typed=${words[-1]} done=
    [[ $typed != *[:=]* ]] || done=${typed%"${typed##*[:=]}"}
    while IFS= read -r line; do
        if [[ $line == :files ]]; then
            compopt -o default 2>/dev/null
        else
            line=${line%%$'\t'*}
            printf -v line %q "${line#"$done"}"
            COMPREPLY+=("$line")
        fi
    done < <(popcue __complete -- "${words[@]}" 2>/dev/null)
}
complete -F _popcue popcue
