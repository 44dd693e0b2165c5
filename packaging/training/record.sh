#!/bin/sh
# Remakes the program and the recording beside this script, on which ../archive-classes trains.
# Needs x86-64 Linux, g++, perf and root (for the namespaces).
set -eu
here=$(cd "$(dirname "$0")" && pwd)

# Start again with a host name, an environment and an /opt of our own, so that the recording says nothing of this machine.
if [ "${1:-}" != --isolated ]; then
    exec unshare --uts --mount env -i PATH=/usr/bin:/bin HOME=/opt sh "$here/record.sh" --isolated
fi
hostname training
cd "$here"
exec 3<.
mount -t tmpfs tmpfs /opt
cp names.cpp /opt
cd /opt

g++ -O2 -g -fno-exceptions -fno-asynchronous-unwind-tables -DSECOND -c -o second.o names.cpp
g++ -O2 -g -gz -Wl,--build-id -o names names.cpp second.o
perf record -q -e cpu-clock:u -F 399 --call-graph dwarf,1024 --no-bpf-event --no-buildid-cache -o names.data -- ./names
install -m 644 names names.data /proc/self/fd/3/
