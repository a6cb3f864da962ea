# Completion of benchtop in fish. Where the program offers nothing, file names are completed.
function __benchtop_choices
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l program (string replace -r '^~/' ~/ -- $words[1])
    command -q $program; or return
    $program completion fish -- $words[2..] "$word" 2>/dev/null | string match -r '.+'
end

complete -c benchtop -f -n '__benchtop_choices >/dev/null' -a '(__benchtop_choices)'
