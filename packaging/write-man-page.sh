#!/bin/sh
# Prints the man page of the program at the given path, from its own help, so that the two cannot differ.
set -eu
program=$1

# An entry of a help is indented, and its text follows after two blanks or on the next line.
to_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g; s/'"'"'/\\(aq/g; s/`/\\(ga/g' | awk '
        /^Usage: / { print ".PP\n.B " substr($0, 8) "\n.PP"; next }
        /^Example:/ { print ".PP\nExample:\n.IP\n.EX"; getline; sub(/^ +/, ""); print "\\&" $0 "\n.EE"; exit }
        /^Common options:/ { skips = 1 }
        skips || /^$/ || /:$/ || /\\-\\-help / { next }
        /^   / { sub(/^ +/, ""); print "\\&" $0; next }
        /^  / { entry = substr($0, 3); gap = index(entry "  ", "  "); text = substr(entry, gap); sub(/^ +/, "", text)
                print ".TP\n\\fB" substr(entry, 1, gap - 1) "\\fR" (text == "" ? "" : "\n\\&" text); next }
        { print "\\&" $0 }'
}

describe() {
    words=$("$program" "$@" --help | sed '1,/^Subcommands:/d' | awk '{ print $1 }')
    if [ -z "$words" ]; then
        printf '.SS "%s"\n' "$*"
        "$program" "$@" --help | to_roff
    fi
    for word in $words; do (describe "$@" "$word"); done
}

printf '.TH UNVEX 1 "" "%s"\n' "$("$program" --version)"
sed '/^VERBS$/,$d' "$(dirname "$0")/unvex.1.in"
describe
sed '1,/^VERBS$/d' "$(dirname "$0")/unvex.1.in"
