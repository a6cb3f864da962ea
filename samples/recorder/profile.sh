#!/bin/sh
# Samples the stacks of the tests that regress, before and after, and writes them folded.
# Usage: profile.sh OUTPUT_FOLDER
set -eu

out=$1
source=$(dirname "$0")/toolbox.c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# perf prints a sample as a paragraph, a frame a line from the leaf up. A function that calls itself
# becomes one frame, and what lies above main is left out.
fold() {
    awk 'BEGIN { RS = ""; FS = "\n" }
        {
            stack = last = ""
            for (i = 1; i <= NF && last != "main"; i++) {
                split($i, words, " ")
                if (words[2] != last)
                    stack = words[2] (stack == "" ? "" : ";" stack)
                last = words[2]
            }
            samples[stack]++
        }
        END { for (stack in samples) print stack, samples[stack] }' | LC_ALL=C sort
}

# After the revision and the test comes -finline or -fno-inline.
profile() {
    cc -O2 "$3" -fno-omit-frame-pointer -DREVISION="$1" -DTEST="$2" -o "$work/toolbox" "$source"
    perf record -q -N -e cpu-clock:u -F 999 --call-graph fp -o "$work/perf.data" "$work/toolbox" >/dev/null
    {
        printf '# machine: toolbox-O2\n# order: r%s\n# test: %s\n' "$1" "$(echo "$2" | tr _ /)"
        perf script -i "$work/perf.data" -F ip,sym | fold
    } >"$out/$(echo "$2" | tr _ -)-r$1.folded"
}

mkdir -p "$out"
for revision in 47 48; do
    profile "$revision" sort_random -finline
    profile "$revision" sort_sorted -finline
done
for revision in 35 36; do
    profile "$revision" crc_32 -fno-inline
done
