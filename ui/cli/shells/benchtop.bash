# Completion of benchtop in bash. Where the program offers nothing, file names are completed.
_benchtop() {
    local words=() word last='' choice
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        # Bash splits --format=csv into three words.
        if [[ $last && ($word == = || $last == =) ]]; then
            words[${#words[@]} - 1]+=$word
        else
            words+=("$word")
        fi
        last=$word
    done
    word=${words[${#words[@]} - 1]}
    COMPREPLY=()
    while IFS=$'\t' read -r choice _; do
        COMPREPLY+=("${choice#"${word%"$2"}"}")
    done < <("${1/#\~\//$HOME/}" completion bash -- "${words[@]}" 2>/dev/null)
}

complete -o default -o bashdefault -F _benchtop benchtop
