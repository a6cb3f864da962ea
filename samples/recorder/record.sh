#!/bin/sh
# Records the samples again: FOLDER/nightly has an LNT report for each machine and commit, and
# FOLDER/profiles has folded stacks from before and after the last commit. Needs gcc, clang and perf.
# Usage: record.sh FOLDER
set -eu

out=$1
here=$(dirname "$0")
commits=$here/commits.txt # hash, day, time and subject, all made up
revisions=$(wc -l <"$commits")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# These keep every function in the call tree.
common_flags='-fno-inline -fno-optimize-sibling-calls'

# report MACHINE HOUR REVISION HASH DAY TIME SUBJECT
report() {
    cat <<END
{"format_version": "2", "schema": "nts",
 "machine": {"name": "$1", "hardware": "$(uname -m)", "os": "$(uname -s)"},
 "run": {"commit": "$4", "commit_subject": "$(printf %s "$7" | sed 's/"/\\"/g')",
         "commit_date": "$5T$6:00Z", "start_time": "$5T$2:00:00Z",
         "compiler": "${1%-*} $version", "cflags": "-${1#*-} $common_flags",
         "simulated": "hash, subject and dates"},
 "tests": [
$(awk -v revision="$3" '$1 == revision { printf "  {\"name\": \"%s\", \"execution_time\": [%s]},\n", $2, $3 }' \
        "$work/times" | sed '$s/,$//')
 ]}
END
}

# record COMPILER-LEVEL HOUR: builds and measures a machine, whose nightly run is said to start at HOUR.
record() {
    # shellcheck disable=SC2086
    "${1%-*}" "-${1#*-}" $common_flags -o "$work/$1" "$here/logstore.c" "$here/measure.c"
    version=$("${1%-*}" --version | grep -Eo '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1)
    "$work/$1" "$revisions" >"$work/times"
    mkdir -p "$out/nightly/$1"
    grep -n '' "$commits" | while IFS=' :' read -r revision hash day hour minute subject; do
        report "$1" "$2" "$revision" "$hash" "$day" "$hour:$minute" "$subject" >"$out/nightly/$1/$day.json"
    done
}

# perf prints a sample as a paragraph, a frame a line from the leaf up. Only the stacks within a benchmark
# are kept, from main on, and a name loses the suffix of a compiler's clone, such as .isra.0.
fold() {
    awk 'BEGIN { RS = ""; FS = "\n" }
        {
            stack = name = ""
            for (i = 1; i <= NF && name != "main"; i++) {
                split($i, words, " ")
                name = words[2]
                sub(/\..*/, "", name)
                stack = name (stack == "" ? "" : ";" stack)
            }
            if (stack ~ /^main;repeat_benchmark;parse/)
                samples[stack]++
        }
        END { for (stack in samples) print stack, samples[stack] }' | LC_ALL=C sort
}

# profile MACHINE TEST REVISION
profile() {
    hash=$(sed -n "$3s/ .*//p" "$commits")
    perf record -q -N -e cpu-clock:u -F 999 --call-graph dwarf,2048 -o "$work/perf.data" "$work/$1" "$3" "$2"
    {
        printf '# machine: %s\n# order: %s\n# test: %s\n' "$1" "$hash" "$2"
        perf script -i "$work/perf.data" --no-inline -F ip,sym | fold
    } >"$out/profiles/$1-${2#*/}-$hash.folded"
}

record gcc-Os 20
record clang-O2 21
record gcc-O2 22

mkdir -p "$out/profiles"
for machine in gcc-O2 clang-O2; do
    for test in parse/stack_traces parse/access_log; do
        profile "$machine" "$test" $((revisions - 1))
        profile "$machine" "$test" "$revisions"
    done
done
