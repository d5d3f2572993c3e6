#!/bin/sh
# Runs a command beside a Slurm cluster of one node, which listens on loopback alone and goes when the command ends.
#
#     sudo scripts/with-local-slurm.sh scripts/prove-slurm.sh 4 8 proof
#
# It needs root and Debian's slurm-wlm, and waits until the queue is empty.
set -eu

[ $# -ge 1 ] || { echo "usage: $0 COMMAND..." >&2 && exit 2; }
state=$(mktemp -d)
chmod 755 "$state"
export SLURM_CONF="$state/slurm.conf"
daemons=
# shellcheck disable=SC2086 # a list of process numbers
trap '[ -z "$daemons" ] || kill $daemons; wait; rm -rf "$state"' EXIT
trap 'exit 130' INT TERM

cat >"$SLURM_CONF" <<END
ClusterName=unvex
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=16817
SlurmdPort=16818
AuthType=auth/munge
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=local Nodes=localhost Default=YES
END

# The daemons bind to the address of the host's name, so they get a name space in which that is localhost.
start() {
    unshare --uts sh -c 'hostname localhost && exec "$@"' sh "$@" >>"$state/log" 2>&1 &
    daemons="$daemons $!"
}

mungekey --create --keyfile="$state/munge.key"
start munged --foreground --force --socket="$state/munge.socket" --key-file="$state/munge.key" \
    --pid-file="$state/munged.pid" --seed-file="$state/munged.seed"
sleep 1
start slurmctld -D
start slurmd -D -N localhost

tries=0
until [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; do
    tries=$((tries + 1))
    [ $tries -le 30 ] || { cat "$state/log" >&2 && exit 1; }
    sleep 1
done

"$@"
while [ -n "$(squeue --noheader)" ]; do sleep 1; done
