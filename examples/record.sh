#!/bin/sh
# Builds the example program and remakes the recordings and archives beside this script.
# Needs x86-64 Linux, gcc, perf, perl, bzip2 and root (for tracepoints and the namespaces). Takes about 40 seconds.
set -eu
here=$(cd "$(dirname "$0")" && pwd)

# Start again with a host name, an environment and an /opt of our own, so that the recordings say nothing of this machine.
if [ "${1:-}" != --isolated ]; then
    exec unshare --uts --mount env -i PATH=/usr/bin:/bin:/usr/sbin:/sbin HOME=/opt/tiles sh "$here/record.sh" --isolated
fi
hostname maps-1
cd "$here"
mount -t tmpfs tmpfs /opt
mkdir /opt/tiles
cp -r src /opt/tiles/src
exec 3<.
cd /opt/tiles

build() {
    gcc -O2 -g -Wall -Wextra -Werror -DVERSION="$1" -static -nostdlib -ffreestanding -fno-stack-protector \
        -fno-optimize-sibling-calls -fcf-protection=none -Wl,--build-id,--eh-frame-hdr -o tiles src/*.c src/*.S
}

# The layout of `perf archive`, which would also pack the kernel's symbols and the vDSO.
keep() {
    id=$(readelf -n tiles | sed -n 's/.*Build ID: //p')
    link=.build-id/$(echo "$id" | cut -c1-2)/$(echo "$id" | cut -c3-)
    rm -rf archive
    mkdir -p "archive/opt/tiles/tiles/$id" "archive/$(dirname "$link")"
    cp tiles "archive/opt/tiles/tiles/$id/elf"
    ln -s "../../opt/tiles/tiles/$id" "archive/$link"
    tar -C archive --owner=0 --group=0 --numeric-owner -cjf "$1.tar.bz2" "$link" "opt/tiles/tiles/$id"
    install -m 644 "$1" "$1.tar.bz2" /proc/self/fd/3/
}

# A context switch names whatever ran next on this machine. Those names become "task".
hide_other_programs() {
    perf script -G -i "$1" | sed -n 's/.*next_comm=\(.\{4,\}\) next_pid.*/\1/p' | sort -u |
        grep -Ev '^(tiles|render-.|encoder|journal|perf|swapper/.*)$' |
        while IFS= read -r name; do
            NAME=$name perl -0777 -pi -e 's/\Q$ENV{NAME}\E(?=\0)/pack("a" . length($&), "task")/ge' "$1"
        done
}

# The program's stacks are shallow, so 512 bytes hold every one. Priority keeps other work from changing its shape.
flags="--call-graph dwarf,512 --user-callchains --sample-cpu --no-bpf-event --buildid-all --no-buildid-cache"
run() { nice -n -20 perf "$@"; }

build 1
run record $flags -e cpu-clock:u -F 251 -o before.data -- ./tiles 11
keep before.data
run trace record $flags -o syscalls.data -- ./tiles 2
keep syscalls.data
ours='comm == "tiles" || comm ~ "render-*" || comm == "encoder" || comm == "journal"'
run record $flags -e cpu-clock/freq=251/u -e sched:sched_switch --switch-events -e sched:sched_waking --filter "$ours" \
    -o waits.data -- ./tiles 3
hide_other_programs waits.data
keep waits.data

trap 'perf probe -q --del "probe_tiles:*"' EXIT
perf probe -q -x ./tiles --add handle_request --add handle_request%return
chrt --rr 1 perf record $flags -e cpu-clock/freq=499/u -e sched:sched_switch --switch-events -e sched:sched_waking --filter "$ours" \
    -e raw_syscalls:sys_enter -e raw_syscalls:sys_exit \
    -e probe_tiles:handle_request -e probe_tiles:handle_request__return -o causes.data -- ./tiles 2
hide_other_programs causes.data
keep causes.data

build 2
run record $flags -e cpu-clock:u -F 251 -o after.data -- ./tiles 11
keep after.data
