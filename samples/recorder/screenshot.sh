#!/bin/sh
# Prints an SVG picture of the demo in an 80x24 terminal, with all of its tests listed.
# Usage: screenshot.sh PROGRAM
set -eu

work=$(mktemp -d)
terminal() { tmux -u -S "$work/socket" -f /dev/null "$@"; }
trap 'terminal kill-server; rm -rf "$work"' EXIT

await() {
    for _ in $(seq 100); do
        if terminal capture-pane -p | grep -qF "$1"; then return; fi
        sleep 0.1
    done
    echo "screenshot.sh: the screen never showed \"$1\"" >&2
    exit 1
}

terminal new-session -d -x 80 -y 24 env LC_ALL=C.UTF-8 TERM=xterm-256color "$1" demo --color
await 'q quit'
terminal send-keys a
await 'export/redact'
terminal capture-pane -e -p -N | LC_ALL=C awk -v columns=80 -v rows=24 -f "$(dirname "$0")/screen_to_svg.awk"
