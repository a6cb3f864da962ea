#!/bin/sh
# Measures every revision of toolbox.c and writes an LNT report for each.
# Usage: record.sh OUTPUT_FOLDER
set -eu

out=$1
source=$(dirname "$0")/toolbox.c
program=$(mktemp)
trap 'rm -f "$program"' EXIT

tests_of() {
    echo sort_random sort_sorted hash_short hash_long table_insert matrix_multiply \
        text_search crc_32 random_next rle_encode list_walk
    [ "$1" -lt 40 ] || echo alloc_churn
}

measure() {
    cc -O2 -s -DREVISION="$1" -DTEST="$2" -o "$program" "$source"
    status=0
    samples=$("$program") || status=1
    printf '  {"name": "%s", "hash": "%s", "code_size": %s, "execution_status": %s,\n' \
        "$(echo "$2" | tr _ /)" "$(md5sum <"$program" | cut -c1-12)" \
        "$(size -A "$program" | awk '$1 == ".text" { print $2 }')" "$status"
    printf '   "execution_time": [%s]}' "$samples"
}

report() {
    printf '{"format_version": "2", "schema": "nts",\n'
    printf ' "machine": {"name": "toolbox-O2", "hardware": "%s", "os": "%s"},\n' "$(uname -m)" "$(uname -s)"
    printf ' "run": {"llvm_project_revision": "r%s", "start_time": "%s",\n' "$1" "$(date -u +%FT%TZ)"
    printf '         "cc_version": "%s", "cflags": "-O2"},\n' "$(cc -dumpfullversion)"
    printf ' "tests": ['
    separator=
    for test in $(tests_of "$1"); do
        printf '%s\n' "$separator"
        measure "$1" "$test"
        separator=,
    done
    printf '\n ]}\n'
}

mkdir -p "$out"
for revision in $(seq 1 48); do
    report "$revision" >"$out/$(printf 'r%02d' "$revision").json"
done
