#compdef benchtop
# Completion of benchtop in zsh. Where the program offers nothing, file names are completed.
_benchtop() {
    local -a choices
    choices=(${(f)"$(${(Q)words[1]/#\~\//$HOME/} completion zsh -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
    if (( $#choices )); then
        choices=(${${${choices//:/\\:}%$'\t'}/$'\t'/:})
        _describe benchtop choices
    else
        compset -P 1 '--*='
        _files
    fi
}

# Found in $fpath, this file is itself the function; otherwise it is being sourced.
if [[ $funcstack[1] == _benchtop ]]; then
    _benchtop "$@"
else
    compdef _benchtop benchtop
fi
