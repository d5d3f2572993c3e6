#!/bin/sh
# Proves a(N) on a Slurm cluster: a job array of shards, then a job that merges them into FOLDER/result.txt.
#
#     scripts/prove-slurm.sh N SHARDS FOLDER [options for sbatch]
#
# All nodes must see FOLDER and the program, which is $UNVEX or else the unvex on the PATH. A shard that is requeued goes
# on from its checkpoint, and so does the whole proof if this is run again.
set -eu

[ $# -ge 3 ] || { echo "usage: $0 N SHARDS FOLDER [options for sbatch]" >&2 && exit 2; }
ONES=$1
SHARDS=$2
mkdir -p "$3"
UNVEX=$(realpath "$(command -v "${UNVEX:-unvex}")")
export ONES SHARDS UNVEX
cd "$3"
shift 3

# shellcheck disable=SC2016 # the job's shell expands these
array=$(sbatch --parsable --job-name=stones-shard --array="1-$SHARDS" --requeue --export=ALL --output=shard-%a.log "$@" \
    --wrap='exec "$UNVEX" stones prove "$ONES" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
        --threads "${SLURM_CPUS_PER_TASK:-1}" --checkpoint "shard-$SLURM_ARRAY_TASK_ID.json"')

# After any outcome, so that a failed shard is named in the result.
# shellcheck disable=SC2016
sbatch --parsable --job-name=stones-merge --dependency="afterany:${array%%;*}" --export=ALL --output=result.txt "$@" \
    --wrap='exec "$UNVEX" stones merge shard-*.json'
