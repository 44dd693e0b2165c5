# shellcheck shell=sh disable=SC2154
# Starts Offbox. A launcher reads this file last, and has set $home, $java, $class_path and $archive.

# As Main.run decides: the first word but --debug is a command, or else the window opens. Help never opens it.
opens_window() {
    [ "${1:-}" != --debug ] || shift
    case ${1:-} in
        help | info | flamegraph | report | fold | samples | syscalls | waits | diff | annotate) return 1 ;;
        export | pack | record | pull | completion | man) return 1 ;;
        '' | *[!a-z]*) ;;
        *) [ -e "$1" ] || return 1 ;;
    esac
    for word; do
        case $word in -h | --help | -V | --version) return 1 ;; esac
    done
}

# The window's classes can be archived only by a run that has a display, so its first run does that as it ends.
run_and_archive_window() {
    status=0
    # In the background, so that a signal to this script reaches Java. Descriptor 3 keeps its standard input.
    trap 'kill $!; wait $! || true' HUP INT TERM
    { "$java" -XX:ArchiveClassesAtExit="$archive.window.$$" "$@" <&3 3<&- & } 3<&0
    wait $! || status=$?
    if [ $status -eq 0 ] && [ -s "$archive.window.$$" ]; then
        mv -f "$archive.window.$$" "$archive.window"
    fi
    rm -f "$archive.window.$$"
    exit $status
}

# In the C locale Java loses every letter outside ASCII in arguments and file names.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
esac
# Java refuses to start with two collectors.
case ${OFFBOX_JAVA_OPTS:-} in *+Use*GC*) OFFBOX_JAVA_OPTS="-XX:-UseSerialGC $OFFBOX_JAVA_OPTS" ;; esac
shared=
[ ! -f "$archive" ] || shared=$archive
command_options=
first_window=false
if ! opens_window "$@"; then
    command_options=@$home/packaging/command.options
elif [ -f "$archive.window" ]; then
    shared=$archive:$archive.window
elif [ -f "$archive" ] && [ -w "${archive%/*}" ]; then
    first_window=true
fi
# Huge pages save most of the page faults of a growing heap. Java warns if it is asked for them in vain.
pages=
{ read -r pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || true
case $pages in *'[madvise]'*) pages=-XX:+UseTransparentHugePages ;; *) pages= ;; esac
set -f
# shellcheck disable=SC2086 # OFFBOX_JAVA_OPTS is a list of words
set -- "@$home/packaging/jvm.options" ${command_options:+"$command_options"} ${shared:+"-XX:SharedArchiveFile=$shared"} \
    $pages "-Doffbox.home=$home" ${OFFBOX_JAVA_OPTS:-} -cp "$class_path" offbox.cli.Main "$@"
if $first_window; then run_and_archive_window "$@"; fi
exec "$java" "$@"
