#!/bin/sh
# Fuzzes some readers, or all, for SECONDS each. Corpora, logs and the inputs that fail stay in BUILD/fuzz.
set -eu

[ $# -ge 2 ] || { echo "usage: $0 BUILD SECONDS [READER...]" >&2 && exit 2; }
build=$1
seconds=$2
shift 2
# shellcheck disable=SC2046 # a name is one word
[ $# -gt 0 ] || set -- $("$build/unvex-fuzz")

# The stored formats are written for each input, which is far quicker in memory.
[ -w /dev/shm ] && export TMPDIR=/dev/shm

status=0
for reader in "$@"; do
    corpus=$build/fuzz/$reader
    mkdir -p "$corpus"
    if "$build/unvex-fuzz" "--$reader" "$corpus" -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1500 \
        -artifact_prefix="$corpus-" >"$corpus.log" 2>&1; then
        echo "$reader: $(grep DONE "$corpus.log")"
    else
        echo "$reader FAILED: see $corpus.log"
        status=1
    fi
done
exit $status
