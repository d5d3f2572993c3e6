#!/bin/sh
# Runs each verb that has threads with the program in the folder BUILD, which ThreadSanitizer ends with status 66 at the
# first race. UNVEX_CACHE must hold pc's table.
set -u

[ $# -eq 1 ] || { echo "usage: $0 BUILD" >&2 && exit 2; }
program=$(realpath "$1/unvex")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp "$(dirname "$0")"/../examples/*.* "$folder"
cd "$folder" || exit 2
export UNVEX_DATA=data TSAN_OPTIONS="halt_on_error=1 exitcode=66"
[ "$(nproc)" -gt 1 ] || echo "There is one core, so no verb will start a second thread." >&2

status=0
# A run that its time limit stops is tested too, since that unwinds the other threads.
check() {
    "$program" "$@" >out 2>err
    case $? in
        0 | 3) echo "ok: $*" ;;
        *) echo "FAILED: $*" && cat err && status=1 ;;
    esac
}

check pc table verify
UNVEX_CACHE=cache check pc table build --time 20
check pc table export /dev/null --time 20
check pc chance --batch queries.txt --time 20
check pc chance IJLOST 7 --weights weights.txt --moves --time 20
check pc chance TIJ LOSZ --field v115@9gilGeglAtHeBtR4FeAtR4QeAgH --kicks srs
check pc tree IJLOSTZ 7 --out tree.js
check pc percent --pattern 'TILJ,*p7' --time 10
check pc minimals --field v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4'

check slither generate --size 7x7 --count 200 --difficulty hard
cp out puzzles
for verb in solve count rate minimize hint ambiguity; do check slither "$verb" puzzles; done
check slither count 'puzz.link/p?slither/13/13/' --time 20
check slither sample 'puzz.link/p?slither/11/11/' --count 50
check slither generate --size 30x30 --time 10
check slither design145 --mode 0 --time 3

yes '0 0 2 2 -2 3' | head -n 3000 >placements
check stones score placements label
check stones prove 4 --checkpoint proof --time 20
check stones extend 5 --time 5
check stones hunt 8 --time 5

check hex play hive.json --phrases phrases.txt --time 5
cp out games
check hex score hive.json games --phrases phrases.txt
check hex merge hive.json games --stored --phrases phrases.txt
check elevator solve --floors 5 --pairs '11x3 23x2' --time 10

# Quick, streamed, abandoned and bad requests at once. It ends with 130 unless there was a race.
# The HTTP library is not instrumented, so the guards of its own static variables are invisible.
echo called_from_lib:libcpp-httplib.so >suppressions
TSAN_OPTIONS="$TSAN_OPTIONS suppressions=suppressions" "$program" web --port 0 >address 2>err &
server=$!
until [ -s address ]; do sleep 0.1; done
ask() { curl --silent --max-time "$1" "$(cat address)api/$2" --data "$3" >/dev/null; }
(
    for round in 1 2 3 4 5 6; do
        ask 1 stones/hunt '{"n":8,"picture":"svg","progress":true}' &
        ask 9 slither/generate '{"size":"7x7","count":40,"picture":"html","progress":true}' &
        ask 9 pc/chance '{"queue":"OTJLISO","bag":1}' &
        ask 9 elevator/solve '{"pairs":"11x9000","plan":true}' &
        ask 9 stones/score "{\"placements\":\"0 0 $round\"}"
        sleep 1
    done
    wait
)
kill $server
wait $server
if [ $? -eq 130 ]; then echo "ok: web"; else echo "FAILED: web" && cat err && status=1; fi
exit $status
