# shellcheck shell=sh disable=SC2154
# Starts Offbox. A launcher reads this file last, and has set $home, $java, $class_path and $archive.

names_command() {
    case $1 in
        help | info | flamegraph | report | fold | samples | syscalls | waits | spans | locks) ;;
        diff | annotate | export | pack | record | compare | pull | completion | man) ;;
        *) return 1 ;;
    esac
}

# The window opens unless a word names a command, which options may come before. Help never opens it.
opens_window() {
    for word; do
        ! names_command "$word" || return 1
        case $word in -h | --help | -V | --version) return 1 ;; esac
    done
    # A mistyped command is refused.
    [ "${1:-}" != --debug ] || shift
    case ${1:-} in '' | *[!a-z]*) ;; *) [ -e "$1" ] ;; esac
}

# Java would refuse to add to an archive that it cannot load, as when the jars have been copied or touched.
can_extend_archive() {
    [ -f "$archive" ] && [ -w "${archive%/*}" ] &&
        "$java" "@$home/packaging/jvm.options" -Xshare:on "-XX:SharedArchiveFile=$archive" -cp "$class_path" \
            -version </dev/null >/dev/null 2>&1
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

# In the C locale Java loses every letter outside ASCII in arguments and file names, and a locale that is not installed
# counts as that. Offbox is told what the user had, and gives that to the programs that it starts.
users_locale=
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}:$(locale 2>&1 >/dev/null || true) in
    C:* | POSIX:* | *LC_*)
        users_locale=-Doffbox.locale=LC_ALL${LC_ALL+=$LC_ALL}
        export LC_ALL=C.UTF-8
        ;;
esac
# Java refuses to start with two collectors.
case ${OFFBOX_JAVA_OPTS:-} in *+Use*GC*) OFFBOX_JAVA_OPTS="-XX:-UseSerialGC $OFFBOX_JAVA_OPTS" ;; esac
shared=
[ ! -f "$archive" ] || shared=$archive
command_options=
boot_options=
first_window=false
if ! opens_window "$@"; then
    command_options=@$home/packaging/command.options
    # Classes of the boot class path load without a class loader written in Java, which saves a twentieth of a short run.
    # JavaFX needs such a loader, and only a first word is sure to be a command.
    if names_command "$1" && [ -f "$archive.options" ]; then
        shared=$archive.boot boot_options=@$archive.options
    fi
elif [ -f "$archive.window" ]; then
    shared=$archive:$archive.window
elif can_extend_archive; then
    first_window=true
fi
# Huge pages save most of the page faults of a growing heap. Java warns if it is asked for them in vain. They cost more
# than they save in a virtual machine that gives free ones (of order 9) back to its host, which must then find each anew.
pages='' given_back=''
{ read -r pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || true
{ read -r given_back </sys/module/page_reporting/parameters/page_reporting_order; } 2>/dev/null || true
case $given_back:$pages in 9:*) pages= ;; *'[madvise]'*) pages=-XX:+UseTransparentHugePages ;; *) pages= ;; esac
set -f
# shellcheck disable=SC2086 # OFFBOX_JAVA_OPTS is a list of words
set -- "@$home/packaging/jvm.options" ${command_options:+"$command_options"} ${shared:+"-XX:SharedArchiveFile=$shared"} \
    $pages ${users_locale:+"$users_locale"} "-Doffbox.home=$home" ${OFFBOX_JAVA_OPTS:-} \
    -cp "$class_path" ${boot_options:+"$boot_options"} offbox.cli.Main "$@"
if $first_window; then run_and_archive_window "$@"; fi
exec "$java" "$@"
